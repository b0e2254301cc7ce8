package dev.gyre.sharedmemory;

import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A writer waits for its readers' rings as long as it must, and no longer. */
class WaitingTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void aLateJoinerThatIsMatchedDuringAWaitForAcknowledgmentsDoesNotProlongIt() {
        Simulation.run(simulation -> {
            Qos qos = KEEP_ALL.transientLocal();
            var writer = writer(simulation.participant(), qos);
            Participant slow = simulation.participant();
            reader(slow, qos);
            Participant late = simulation.participant();
            awaitMatch(writer, 1);
            simulation.advanceMillis(100);
            simulation.pause(slow, true);
            write(writer, 0, 1, 2, 3);
            writer.waitForAcknowledgments(Duration.ZERO);
            var joiner = reader(late, qos);
            simulation.pause(slow, false);

            assertThat(writer.waitForAcknowledgments(Duration.ofSeconds(1))).isTrue();
            assertThat(take(joiner, 3)).isEqualTo(range(1, 3));
        });
    }

    @Test
    void aBestEffortReaderThatNeverCatchesUpStopsHoldingAKeepAllWriterBack() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL.maxSamples(64));
            Participant subscriber = simulation.participant();
            var reader = reader(subscriber, Qos.bestEffort());
            awaitMatch(writer, 1);
            simulation.advanceMillis(100);

            long lastRefusedMs = -1;
            for (long ms = 0; ms < 1000; ms++) {
                simulation.pause(subscriber, ms % 50 != 0);
                for (int i = 0; i < 400; i++) {
                    lastRefusedMs = writer.write(reading(0, i, 0)) == WriteResult.WRITTEN ? lastRefusedMs : ms;
                }
                simulation.advanceMillis(1);
            }
            simulation.pause(subscriber, false);

            assertThat(reader.metrics().count(Counter.SAMPLES_RECEIVED)).isPositive();
            assertThat(lastRefusedMs).isLessThan(900);
        });
    }

    /** The outage ends at every moment around that at which the reader lets go of the ring. */
    @Test
    void aWriterThatReturnsAsItsReaderGivesUpOnItIsHeardAgain() {
        LongStream.rangeClosed(95, 110)
                .forEach(delayMs -> Simulation.runOver(SHARED_MEMORY, simulation -> {
                    ParticipantOptions options = ParticipantOptions.defaults();
                    Participant publisher = simulation.participant(options.leaseDuration(Duration.ofSeconds(1)));
                    var writer = writer(publisher, KEEP_ALL);
                    var reader = reader(simulation.participant(options.leaseDuration(Duration.ofHours(1))), KEEP_ALL);
                    awaitMatch(writer, 1);
                    simulation.pause(publisher, true);
                    simulation.runUntil(() -> reader.matched() == 0, Readings.PATIENCE.toNanos());
                    simulation.advanceMillis(delayMs);
                    simulation.pause(publisher, false);

                    write(writer, 0, 1);
                    simulation.advanceMillis(3000);
                    write(writer, 0, 2);
                    assertThat(take(reader, 2)).isEqualTo(range(1, 2));
                }));
    }
}
