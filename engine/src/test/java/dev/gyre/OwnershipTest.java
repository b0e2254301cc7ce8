package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Pair;
import dev.gyre.testing.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exclusive ownership, and each way in which it passes on. */
class OwnershipTest {
    private static final Qos EXCLUSIVE =
            Qos.reliable().keepAll().ownership(Ownership.EXCLUSIVE).autodispose(false);

    @Test
    void theStrongestWriterOfEachInstanceIsHeardAndMayDisposeIt() {
        Pair.run(EXCLUSIVE.ownershipStrength(1), EXCLUSIVE, pair -> {
            var strong = pair.otherWriter(EXCLUSIVE.ownershipStrength(2));
            pair.send(1, 1);
            write(strong, 1, 2);
            pair.send(1, 3);
            pair.send(2, 4);
            assertThat(pair.writer().dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.events()).containsExactly("1=1", "1=2", "2=4");

            assertThat(strong.dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            pair.send(1, 5);
            assertThat(pair.events()).containsExactly("1:DISPOSED");
            assertThat(pair.count(Counter.SAMPLES_OVERRULED)).isEqualTo(2);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"unregister", "close", "weaken", "deadline", "liveliness"})
    void aWeakerWriterTakesOverWhenTheOwnerStopsCounting(String cause) {
        Qos qos = switch (cause) {
            case "deadline" -> EXCLUSIVE.deadline(ofMillis(200));
            case "liveliness" -> EXCLUSIVE.liveliness(Liveliness.MANUAL_BY_TOPIC, ofMillis(200));
            default -> EXCLUSIVE;
        };
        Pair.run(qos.ownershipStrength(1), qos, pair -> {
            var strong = pair.otherWriter(qos.ownershipStrength(2));
            write(strong, 1, 1);
            pair.advance(150);
            pair.send(1, 2);
            switch (cause) {
                case "unregister" ->
                    assertThat(strong.unregister(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
                case "close" -> strong.close();
                case "weaken" -> strong.qos(qos.ownershipStrength(0));
                default -> {}
            }
            pair.advance(150);
            pair.send(1, 3);
            assertThat(pair.events()).containsExactly("1=1", "1=3");
        });
    }

    @Test
    void betweenEqualsTheLowerGuidWinsWhoeverWasFirst() {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            var lower = writer(publisher, EXCLUSIVE);
            var higher = writer(publisher, EXCLUSIVE);
            var reader = reader(simulation.participant(), EXCLUSIVE);
            awaitMatch(lower, 1);
            awaitMatch(higher, 1);
            write(higher, 1, 1);
            write(lower, 1, 2);
            write(higher, 1, 3);
            simulation.advanceMillis(1);
            assertThat(events(reader)).containsExactly("1=1", "1=2");
        });
    }
}
