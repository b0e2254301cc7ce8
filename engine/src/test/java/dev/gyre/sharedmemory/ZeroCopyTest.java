package dev.gyre.sharedmemory;

import static dev.gyre.testing.Medium.SHARED_MEMORY;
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

import dev.gyre.Counter;
import dev.gyre.Limits;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.Submessages;
import dev.gyre.testing.WritersFile;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** A writer and its readers see the same memory. */
class ZeroCopyTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final int LONGEST_PAYLOAD = Limits.defaults().maxSampleLength() - 24;

    @Test
    void aByteChangedInTheWritersFileShowsThroughEveryReadersSample() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            var local = reader(pair.publisher(), Qos.bestEffort());
            Reading written = reading(0, 1, 1000);
            assertThat(pair.writer().write(written)).isEqualTo(WriteResult.WRITTEN);
            pair.advance(10);

            try (var remoteSample = pair.reader().take();
                    var localSample = local.take()) {
                var samples = List.of(remoteSample, localSample);
                assertThat(samples).map(sample -> sample.view().copyTo(null)).containsOnly(written);
                changeFirstByte(pair, written);
                assertThat(samples).map(sample -> sample.view().copyTo(null)).containsOnly(written);
            }
            assertThat(pair.count(Counter.SAMPLES_COPIED)).isZero();
        });
    }

    @Test
    void aLoanIsInTheFileBeforeItIsPublishedAndIsReadWhereItWasBuilt() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            var file = WritersFile.of(pair.simulation(), pair.writer());
            Reading built = reading(0, 1, 1000);
            try (var loan = pair.writer().loan(2000)) {
                loan.builder().copyFrom(built);
                List<Integer> positions = file.find(built.payload);
                assertThat(positions).hasSize(1);
                assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
                assertThat(file.find(built.payload)).isEqualTo(positions);
            }

            try (var sample = pair.reader().take()) {
                changeFirstByte(pair, built);
                assertThat(sample.view().copyTo(null)).isEqualTo(built);
            }
        });
    }

    @Test
    void samplesOfAnyLengthUpToTheLimitAreNeitherCopiedNorSent() {
        Pair.runOver(SHARED_MEMORY, Qos.reliable(), Qos.reliable(), pair -> {
            List<String> sent = new ArrayList<>();
            pair.simulation().drop(datagram -> {
                sent.addAll(Submessages.describe(datagram, pair.subscriber().guid()));
                return false;
            });
            RandomGenerator random = pair.simulation().random();
            for (long value = 1; value <= 100; value++) {
                int length = value == 50 ? LONGEST_PAYLOAD : random.nextInt(1 << random.nextInt(23));
                assertThat(pair.writer().write(reading(0, value, length))).isEqualTo(WriteResult.WRITTEN);
                pair.advance(1);
                try (var sample = pair.reader().take()) {
                    assertThat(checkedValue(sample.view())).isEqualTo(value);
                    assertThat(sample.view().payload().size()).isEqualTo(length);
                }
            }
            assertThat(pair.count(Counter.SAMPLES_COPIED)).isZero();
            assertThat(sent).isEmpty();
        });
    }

    @Test
    void aLateJoinerReadsTheHistoryInPlace() {
        Qos durable = Qos.reliable().transientLocal().keepLast(2);
        Pair.runOver(SHARED_MEMORY, durable, durable, pair -> {
            range(1, 3)
                    .forEach(value -> assertThat(pair.writer().write(reading(0, value, 1000)))
                            .isEqualTo(WriteResult.WRITTEN));
            pair.advance(1000);
            var late = reader(pair.simulation().participant(), durable);
            pair.advance(1000);

            try (var sample = late.take()) {
                Reading oldest = reading(0, 2, 1000);
                changeFirstByte(pair, oldest);
                assertThat(sample.view().copyTo(null)).isEqualTo(oldest);
            }
            assertThat(takeAll(late)).containsExactly(3L);
        });
    }

    @Test
    void aLateJoinerGetsAHistoryLongerThanItsRingAndThenWhatIsNew() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            int length = 2 * RingLayout.MAX_CAPACITY;
            Qos durable = Qos.reliable().transientLocal().keepLast(length + 1);
            var writer = writer(simulation.participant(), durable);
            range(1, length).forEach(value -> write(writer, 0, value));

            var late =
                    reader(simulation.participant(), KEEP_ALL.transientLocal().maxSamples(100));
            awaitMatch(writer, 1);
            write(writer, 0, length + 1);
            assertThat(take(late, length + 1)).isEqualTo(range(1, length + 1));
            assertThat(late.metrics().count(Counter.SAMPLES_COPIED)).isZero();
        });
    }

    /** Changes both the sample and the one place in the file that has its payload. */
    private static void changeFirstByte(Pair pair, Reading sample) {
        var file = WritersFile.of(pair.simulation(), pair.writer());
        List<Integer> positions = file.find(sample.payload);
        assertThat(positions).hasSize(1);
        sample.payload[0]++;
        file.put(positions.getFirst(), sample.payload[0]);
    }
}
