package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Faults;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows, full sockets and batches. */
class FlowControlTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewReaderBesideAStalledOneGetsWhatIsNewAndNoBacklog(boolean stalledOneLeaves) {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            Participant subscriber = simulation.participant();
            var stalled = reader(subscriber, KEEP_ALL.maxSamples(10));
            awaitMatch(writer, 1);
            range(1, 2000)
                    .forEach(value ->
                            assertThat(writer.write(reading(0, value, 1000))).isEqualTo(WriteResult.WRITTEN));
            simulation.advanceMillis(1000);

            var fresh = reader(subscriber, KEEP_ALL);
            awaitMatch(writer, 2);
            if (stalledOneLeaves) {
                stalled.close();
            }
            write(writer, 0, 2001);
            assertThat(take(fresh, 1)).containsExactly(2001L);
            assertThat(fresh.metrics().count(Counter.SAMPLES_LOST)).isZero();
            if (!stalledOneLeaves) {
                assertThat(take(stalled, 2001)).isEqualTo(range(1, 2001));
            }
            awaitAcknowledgments(writer);
            assertThat(writer.metrics().count(Counter.SAMPLES_ABANDONED)).isEqualTo(stalledOneLeaves ? 1991 : 0);
        });
    }

    @ParameterizedTest
    @CsvSource({"2000, 1000, false", "2000, 1000, true", "5, 1048576, false", "5, 1048576, true"})
    void aFullSocketLosesNothingEvenForBestEffort(int samples, int payloadLength, boolean hasAudience) {
        Simulation.run(simulation -> {
            Qos qos = Qos.bestEffort().keepAll();
            var writer = writer(simulation.participant(), qos);
            Participant subscriber = simulation.participant();
            var readers = List.of(reader(subscriber, qos), reader(subscriber, qos), reader(subscriber, qos));
            awaitMatch(writer, 3);
            var options = new WriteOptions();
            if (hasAudience) {
                options.audience(Set.of(readers.get(0).guid(), readers.get(2).guid()));
            }

            simulation.faults(new Faults(0, 0, 0.02, 100_000, 0));
            range(1, samples)
                    .forEach(value -> assertThat(writer.write(reading(0, value, payloadLength), options))
                            .isEqualTo(WriteResult.WRITTEN));
            simulation.advanceMillis(2000);
            assertThat(readers)
                    .map(reader -> takeAll(reader).size())
                    .containsExactly(samples, hasAudience ? 0 : samples, samples);
        });
    }

    @Test
    void aBatchHoldsOneSampleOfEachInstanceAtDepthOne() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var writer = writer(simulation.participant(), Qos.bestEffort().batching(Duration.ofMillis(10)));
            var reader = reader(simulation.participant(), Qos.bestEffort());
            awaitMatch(writer, 1);
            List<Integer> ports = new ArrayList<>();
            simulation.drop(datagram -> !ports.add(datagram.destination().port()));

            range(1, 20).forEach(value -> write(writer, value.intValue(), value));
            assertThat(take(reader, 20)).isEqualTo(range(1, 20));
            assertThat(ports).containsOnlyOnce(7411);
        });
    }
}
