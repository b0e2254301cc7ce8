package dev.gyre;

import static dev.gyre.testing.Medium.UDP;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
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

/**
 * A keep-all reader holds the small samples of a datagram together, if they are of one instance. Nothing else shows
 * that.
 */
class BatchedHistoryTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final Qos BATCHING = KEEP_ALL.batching(Duration.ofMillis(1));
    private static final int SAMPLES = 100;

    static LongStream seeds() {
        return Simulation.seeds(20);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyWayOfTakingGivesEachSampleOnceAndInOrderThroughLoss(long seed) {
        Simulation.runOver(UDP, seed, simulation -> {
            RandomGenerator random = simulation.random();
            var options = ParticipantOptions.defaults().leaseDuration(Duration.ofMinutes(10));
            var writer = writer(simulation.participant(options), BATCHING);
            var reader = reader(
                    simulation.participant(options),
                    KEEP_ALL.maxSamples(32 << random.nextInt(6)).maxBytes(4096L << random.nextInt(12)));
            awaitMatch(writer, 1);
            simulation.faults(Faults.random(random));
            List<Long> values = new ArrayList<>();
            long written = 0;
            while (written < 2000) {
                int sensor = random.nextInt(2);
                for (int left = random.nextInt(SAMPLES); left > 0; left--) {
                    assertThat(writer.write(reading(sensor, ++written, random.nextInt(40))))
                            .isEqualTo(WriteResult.WRITTEN);
                }
                simulation.advanceMillis(random.nextInt(3));
                takeSome(reader, random, values);
            }
            values.addAll(take(reader, (int) written - values.size()));

            assertThat(values).isEqualTo(range(1, written));
            assertThat(reader.metrics().count(Counter.SAMPLES_RECEIVED)).isEqualTo(written);
            assertThat(reader.metrics().count(Counter.SAMPLES_TAKEN)).isEqualTo(written);
        });
    }

    @Test
    void aWaitEndsAtOnceWhileAnyOfABatchIsLeft() {
        Pair.runOver(UDP, BATCHING, KEEP_ALL, pair -> {
            burst(pair, 1);
            for (long value = 1; value <= SAMPLES; value++) {
                assertThat(pair.reader().waitForData(Duration.ZERO)).isTrue();
                assertThat(take(pair.reader(), 1)).containsExactly(value);
            }
            assertThat(pair.reader().waitForData(Duration.ZERO)).isFalse();
        });
    }

    @Test
    void aDisposalComesBetweenTheBatchesThatItWasWrittenBetween() {
        Pair.runOver(UDP, BATCHING, KEEP_ALL, pair -> {
            burst(pair, 1);
            assertThat(pair.writer().dispose(reading(0, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            burst(pair, SAMPLES + 1);

            List<String> events = Readings.events(pair.reader());
            assertThat(events).hasSize(2 * SAMPLES + 1);
            assertThat(events.subList(SAMPLES - 1, SAMPLES + 2)).containsExactly("0=100", "0:DISPOSED", "0=101");
        });
    }

    @Test
    void aSampleThatIsHeldOutlivesItsBatchAndItsReader() {
        Pair.runOver(UDP, BATCHING, KEEP_ALL, pair -> {
            burst(pair, 1);
            assertThat(take(pair.reader(), 49)).isEqualTo(range(1, 49));
            try (Sample<Reading.View> held = pair.reader().take()) {
                pair.reader().close();
                pair.simulation().advanceMillis(10);

                assertThat(checkedValue(held.view())).isEqualTo(50);
                assertThat(held.info().writer()).isEqualTo(pair.writer().guid());
            }
        });
    }

    @Test
    void theReadersLimitsCountEachSampleAndAreFreeAgainAfterwards() {
        for (Qos limited : List.of(KEEP_ALL.maxSamples(150), KEEP_ALL.maxSamplesPerInstance(150))) {
            Pair.runOver(UDP, BATCHING, limited.reliability(Reliability.BEST_EFFORT), pair -> {
                for (long first = 1; first < 10 * SAMPLES; first += 2 * SAMPLES) {
                    burst(pair, first);
                    burst(pair, first + SAMPLES);
                    assertThat(takeAll(pair.reader())).isEqualTo(range(first, first + 149));
                }
            });
        }
    }

    @Test
    void batchesThatHaveBeenTakenLeaveAllOfMaxBytesFree() {
        Qos limited = KEEP_ALL.maxBytes(256 << 10).reliability(Reliability.BEST_EFFORT);
        Pair.runOver(UDP, BATCHING, limited, pair -> {
            int heldAtFirst = countHeldOfTooMany(pair);
            for (int round = 0; round < 5; round++) {
                burst(pair, 1);
                assertThat(takeAll(pair.reader())).isEqualTo(range(1, SAMPLES));
            }

            assertThat(countHeldOfTooMany(pair)).isEqualTo(heldAtFirst).isBetween(200, 299);
        });
    }

    private static int countHeldOfTooMany(Pair pair) {
        for (int i = 0; i < 300; i++) {
            assertThat(pair.writer().write(reading(0, i, 900))).isEqualTo(WriteResult.WRITTEN);
        }
        pair.simulation().advanceMillis(50);
        return takeAll(pair.reader()).size();
    }

    private static void burst(Pair pair, long first) {
        range(first, first + SAMPLES - 1).forEach(value -> write(pair.writer(), 0, value));
        awaitAcknowledgments(pair.writer());
        pair.simulation().advanceMillis(5);
    }

    private static void takeSome(DataReader<Reading.View> reader, RandomGenerator random, List<Long> values) {
        SampleHandler<Reading.View> handler = (view, info) -> {
            assertThat(info.sequenceNumber()).isEqualTo(view.value());
            assertThat(info.skipped()).isZero();
            values.add(checkedValue(view));
        };
        switch (random.nextInt(4)) {
            case 0 -> reader.read(Selector.all(), (view, _) -> checkedValue(view), 1);
            case 1 -> {
                try (Sample<Reading.View> sample = reader.take()) {
                    if (sample != null) {
                        handler.onSample(sample.view(), sample.info());
                    }
                }
            }
            default -> reader.poll(handler, random.nextInt(1, 3 * SAMPLES));
        }
    }
}
