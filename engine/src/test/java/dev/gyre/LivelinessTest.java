package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.write;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Status.LivelinessChanged;
import dev.gyre.Status.LivelinessLost;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The three kinds of liveliness. */
class LivelinessTest {
    private static Qos qos(Reliability reliability, Liveliness kind) {
        return Qos.reliable().reliability(reliability).liveliness(kind, ofMillis(100));
    }

    @Test
    void anAutomaticWriterLivesWhileItsParticipantIsHeard() {
        Qos qos = qos(Reliability.RELIABLE, Liveliness.AUTOMATIC);
        Pair.run(qos, qos, pair -> {
            var local = reader(pair.publisher(), qos);
            List<String> changes = watch(pair.reader());
            pair.send(1, 1);
            pair.advance(3000);
            assertThat(changes).containsExactly("1/0");

            pair.simulation().cutOff(pair.publisher(), true);
            pair.advance(110);
            assertThat(pair.events()).containsExactly("1=1", "1:NO_WRITERS");
            assertThat(local.status(LivelinessChanged.class).alive()).isOne();
            pair.simulation().cutOff(pair.publisher(), false);
            pair.advance(100);
            pair.writer().close();
            pair.advance(500);
            assertThat(changes).containsExactly("1/0", "0/1", "1/0", "0/0");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "MANUAL_BY_PARTICIPANT, RELIABLE, participant, true",
        "MANUAL_BY_PARTICIPANT, BEST_EFFORT, writer, true",
        "MANUAL_BY_PARTICIPANT, RELIABLE, write, true",
        "MANUAL_BY_PARTICIPANT, RELIABLE, sibling, true",
        "MANUAL_BY_PARTICIPANT, RELIABLE, nothing, false",
        "MANUAL_BY_TOPIC, RELIABLE, writer, true",
        "MANUAL_BY_TOPIC, BEST_EFFORT, writer, true",
        "MANUAL_BY_TOPIC, BEST_EFFORT, write, true",
        "MANUAL_BY_TOPIC, RELIABLE, participant, false",
        "MANUAL_BY_TOPIC, RELIABLE, sibling, false"
    })
    void aManualWriterLivesByWhatCountsForItsKind(
            Liveliness kind, Reliability reliability, String sign, boolean counts) {
        Pair.run(qos(reliability, kind), qos(reliability, kind), pair -> {
            var sibling = pair.publisher().writer(pair.publisher().topic("other", Reading.TYPE), Qos.reliable());
            List<String> changes = watch(pair.reader());
            for (int i = 0; i < 20; i++) {
                switch (sign) {
                    case "participant" -> pair.publisher().assertLiveliness();
                    case "writer" -> pair.writer().assertLiveliness();
                    case "write" -> write(pair.writer(), 0, i);
                    case "sibling" -> write(sibling, 0, i);
                    default -> {}
                }
                pair.advance(90);
            }
            assertThat(changes).isEqualTo(counts ? List.of("1/0") : List.of("1/0", "0/1"));
            assertThat(pair.writer().status(LivelinessLost.class).total()).isEqualTo(counts ? 0 : 1);

            pair.advance(200);
            pair.writer().assertLiveliness();
            pair.advance(200);
            assertThat(changes).containsExactly("1/0", "0/1", "1/0", "0/1");
            assertThat(pair.writer().status(LivelinessLost.class).total()).isEqualTo(2);
        });
    }

    private static List<String> watch(DataReader<?> reader) {
        List<String> changes = new ArrayList<>();
        reader.watch(LivelinessChanged.class, status -> changes.add(status.alive() + "/" + status.notAlive()));
        return changes;
    }
}
