package dev.gyre.sharedmemory;

import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.RingPairs.burst;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.RingPairs;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A keep-last writer that is more than a ring ahead of its reader. */
@Timeout(120)
class OverflowTest {
    private static final int SAMPLES = 3000;

    @ParameterizedTest
    @CsvSource({"RELIABLE, 1, 0", "RELIABLE, 5, 300", "RELIABLE, 100, 500", "BEST_EFFORT, 1, 500", "BEST_EFFORT, 100, 0"
    })
    void theReaderFindsTheNewestAndEveryOtherIsCounted(Reliability reliability, int depth, int length) {
        Qos qos = Qos.reliable().reliability(reliability).keepLast(depth);
        RingPairs.run(qos, qos, pair -> {
            burst(pair, 0, 1, SAMPLES, length);

            List<Long> values = new ArrayList<>();
            long[] skipped = {0};
            pair.reader()
                    .poll(
                            (view, info) -> {
                                values.add(checkedValue(view));
                                skipped[0] += info.skipped();
                            },
                            SAMPLES);

            assertThat(values).isEqualTo(range(SAMPLES - depth + 1, SAMPLES));
            assertThat(skipped[0]).isEqualTo(SAMPLES - depth);
            checkCounts(pair, SAMPLES, depth);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aBusyInstanceDoesNotPushOutAQuietOne(Reliability reliability) {
        Qos qos = Qos.reliable().reliability(reliability).keepLast(2);
        RingPairs.run(qos, qos, pair -> {
            write(pair.writer(), 1, 1);
            burst(pair, 2, 2, SAMPLES, 0);
            pair.advance(50);

            assertThat(takeAll(pair.reader())).containsExactly(1L, SAMPLES - 1L, (long) SAMPLES);
            checkCounts(pair, SAMPLES, 3);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aBurstOfMoreInstancesThanTheRingHoldsLosesNone(Reliability reliability) {
        Qos qos = Qos.reliable().reliability(reliability);
        RingPairs.run(qos, qos, pair -> {
            for (int sensor = 1; sensor <= SAMPLES; sensor++) {
                write(pair.writer(), sensor, sensor);
            }
            pair.advance(500);

            assertThat(takeAll(pair.reader())).isEqualTo(range(1, SAMPLES));
            checkCounts(pair, SAMPLES, SAMPLES);
        });
    }

    @ParameterizedTest
    @EnumSource
    void historiesThatAreDeeperThanTheRingLoseNothing(Reliability reliability) {
        Qos qos = Qos.reliable().reliability(reliability).keepLast(2 * SAMPLES);
        RingPairs.run(qos, qos, pair -> {
            burst(pair, 0, 1, 2 * SAMPLES, 0);
            pair.advance(500);

            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 2 * SAMPLES));
        });
    }

    @ParameterizedTest
    @EnumSource
    void aReaderThatWasStoppedFindsTheNewestOfEachInstance(Reliability reliability) {
        Qos qos = Qos.reliable().reliability(reliability);
        Pair.runOver(Medium.SHARED_MEMORY, qos, qos, pair -> {
            pair.simulation().pause(pair.subscriber(), true);
            for (int value = 1; value <= SAMPLES; value++) {
                write(pair.writer(), value % 3, value);
            }
            pair.advance(1000);

            assertThat(takeAll(pair.reader())).isEqualTo(range(SAMPLES - 2, SAMPLES));
            checkCounts(pair, SAMPLES, 3);
        });
    }

    @Test
    void aBestEffortReaderThatIsNoLongerWaitedForFindsTheLastWithNoHole() {
        Pair.runOver(Medium.SHARED_MEMORY, Qos.bestEffort(), Qos.bestEffort(), pair -> {
            pair.simulation().pause(pair.subscriber(), true);
            for (int sensor = 1; sensor <= SAMPLES; sensor++) {
                write(pair.writer(), sensor, sensor);
                pair.advance(sensor == SAMPLES / 2 ? 200 : 0);
            }

            List<Long> values = takeAll(pair.reader());
            assertThat(values).hasSizeGreaterThan(200).isEqualTo(range(values.getFirst(), SAMPLES));
            checkCounts(pair, SAMPLES, values.size());
        });
    }

    private static void checkCounts(Pair pair, int written, int taken) {
        long lost = pair.count(Counter.SAMPLES_LOST);
        assertThat(pair.writer().metrics().count(Counter.SAMPLES_WRITTEN)).isEqualTo(written);
        assertThat(pair.writer().metrics().count(Counter.SAMPLES_REPLACED))
                .as("replaced in the writer")
                .isEqualTo(lost);
        assertThat(pair.count(Counter.SAMPLES_RECEIVED)).as("received").isEqualTo(written - lost);
        assertThat(pair.count(Counter.SAMPLES_REPLACED)).as("replaced").isEqualTo(written - lost - taken);
        assertThat(pair.count(Counter.SAMPLES_TAKEN)).isEqualTo(taken);
        assertThat(pair.count(Counter.SAMPLES_DUPLICATED)).isZero();
    }
}
