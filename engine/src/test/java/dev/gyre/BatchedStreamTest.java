package dev.gyre;

import static dev.gyre.testing.Medium.UDP;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Faults;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A keep-all writer that batches holds small samples as submessages. Nothing else shows that. */
class BatchedStreamTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll().maxSamples(4096);
    private static final Qos BATCHING = KEEP_ALL.batching(Duration.ofMillis(1));
    private static final int SAMPLES = 3000;

    static LongStream seeds() {
        return Simulation.seeds(8);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void samplesKeepTheirOrderAndTimesThroughLossLargeSamplesAndALateReader(long seed) {
        Simulation.runOver(UDP, seed, simulation -> {
            RandomGenerator random = simulation.random();
            var options = ParticipantOptions.defaults().leaseDuration(Duration.ofMinutes(10));
            var writer = writer(simulation.participant(options), BATCHING);
            var first = reader(simulation.participant(options), KEEP_ALL);
            awaitMatch(writer, 1);
            simulation.faults(Faults.random(random));
            DataReader<Reading.View> late = null;
            for (long value = 1; value <= SAMPLES; value++) {
                if (value == SAMPLES / 2) {
                    late = reader(simulation.participant(options), KEEP_ALL);
                    awaitMatch(writer, 2);
                }
                int length = random.nextInt(random.nextInt(400) == 0 ? 5000 : 300);
                var stamped = new WriteOptions().sourceTimestampNs(value / 2 * 1_000_000_007);
                assertThat(writer.write(reading(random.nextInt(3), value, length), stamped))
                        .isEqualTo(WriteResult.WRITTEN);
                simulation.advanceMillis(random.nextInt(300) == 0 ? 3 : 0);
            }
            assertThat(writer.waitForAcknowledgments(Duration.ofMinutes(5))).isTrue();

            assertThat(takeStamped(first)).isEqualTo(range(1, SAMPLES));
            assertThat(takeStamped(late)).isEqualTo(range(SAMPLES / 2, SAMPLES));
        });
    }

    @Test
    void aDisposalKeepsItsPlaceInABatch() {
        Pair.runOver(UDP, BATCHING, KEEP_ALL, pair -> {
            write(pair.writer(), 1, 1);
            assertThat(pair.writer().dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            write(pair.writer(), 2, 2);
            awaitAcknowledgments(pair.writer());
            assertThat(Readings.events(pair.reader())).containsExactly("1=1", "1:DISPOSED", "2=2");
        });
    }

    @Test
    void maxSamplesHoldsAndWhatALostReaderLacksIsCounted() {
        Pair.runOver(UDP, BATCHING.maxSamples(100).maxBlockingTime(Duration.ZERO), KEEP_ALL, pair -> {
            pair.simulation().cutOff(pair.subscriber(), true);
            range(1, 100).forEach(value -> write(pair.writer(), 0, value));
            assertThat(pair.writer().write(reading(0, 101, 0))).isEqualTo(WriteResult.BACK_PRESSURED);

            pair.simulation().advance(Duration.ofMinutes(1));
            assertThat(pair.writer().metrics().count(Counter.SAMPLES_ABANDONED)).isEqualTo(100);
            assertThat(takeAll(pair.reader())).isEmpty();
        });
    }

    private static List<Long> takeStamped(DataReader<Reading.View> reader) {
        List<Long> values = new ArrayList<>();
        reader.poll(
                (view, info) -> {
                    assertThat(info.sourceTimestampNs()).isEqualTo(view.value() / 2 * 1_000_000_007);
                    values.add(checkedValue(view));
                },
                SAMPLES);
        return values;
    }
}
