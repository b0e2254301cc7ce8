package dev.gyre.sharedmemory;

import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.RingPairs.LENT;
import static dev.gyre.testing.RingPairs.burst;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Readings;
import dev.gyre.testing.RingPairs;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.WrappedMemory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Samples that only the rings hold are still the writer's history: for its limits, its batches and its other readers. */
@Timeout(120)
class UnstoredSamplesTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll().maxBlockingTime(Duration.ZERO);

    @ParameterizedTest
    @ValueSource(ints = {0, LENT})
    void aReaderThatJoinsByUdpGetsOnlyWhatFollowsAndTheOtherGetsAll(int length) {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            Simulation simulation = pair.simulation();
            simulation.pause(pair.subscriber(), true);
            burst(pair, 0, 1, 100, length);
            var late = reader(
                    simulation.unusualParticipant(ParticipantOptions.defaults().sharedMemory(false), real -> real),
                    KEEP_ALL);
            awaitMatch(pair.writer(), 2);
            burst(pair, 0, 101, 200, length);

            assertThat(take(late, 100)).isEqualTo(range(101, 200));
            assertThat(late.metrics().count(Counter.SAMPLES_LOST)).isZero();
            assertThat(pair.writer().waitForAcknowledgments(Duration.ofMillis(100)))
                    .isFalse();
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 200));
            awaitAcknowledgments(pair.writer());
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, LENT})
    void aRingThatEndsWithSamplesWaitingLosesNone(int length) {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            var hasSpace = new AtomicBoolean(true);
            var publisher = simulation.unusualParticipant(
                    simulation.options(ParticipantOptions.defaults()), real -> new WrappedMemory(real) {
                        @Override
                        protected boolean hasSpace() {
                            return hasSpace.get();
                        }
                    });
            var subscriber = simulation.unusualParticipant();
            var writer = Readings.writer(publisher, KEEP_ALL);
            var pair = new Pair(simulation, publisher, subscriber, writer, reader(subscriber, KEEP_ALL.maxSamples(10)));
            awaitMatch(writer, 1);
            burst(pair, 0, 1, 100, length);
            hasSpace.set(false);
            burst(pair, 0, 101, 101, 1 << 20); // The reader could not make room for this one.
            burst(pair, 0, 102, 1000, length);
            pair.advance(100);

            assertThat(writer.paths()).containsValue(DataPath.UDP_NO_SPACE);
            assertThat(take(pair.reader(), 1000)).isEqualTo(range(1, 1000));
            awaitAcknowledgments(writer);
            assertThat(pair.count(Counter.SAMPLES_LOST)).isZero();
        });
    }

    @Test
    void aReaderThatWasForgottenStillGetsWhatWaitedInItsRing() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            pair.simulation().stall(pair.subscriber(), true);
            burst(pair, 0, 1, 100, 0);
            pair.simulation().runUntil(() -> pair.writer().matched() == 0, Readings.PATIENCE.toNanos());
            pair.advance(1);

            assertThat(pair.writer().metrics().count(Counter.SAMPLES_ABANDONED)).isEqualTo(100);
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 100));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, LENT})
    void theWritersLimitCountsThem(int length) {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL.maxSamples(50), KEEP_ALL, pair -> {
            burst(pair, 0, 1, 50, length);
            assertThat(pair.writer().write(reading(0, 51, length))).isEqualTo(WriteResult.BACK_PRESSURED);

            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 50));
            burst(pair, 0, 51, 100, length);
            assertThat(pair.writer().write(reading(0, 101, length))).isEqualTo(WriteResult.BACK_PRESSURED);
            assertThat(takeAll(pair.reader())).isEqualTo(range(51, 100));
        });
    }

    @Test
    void theLimitOfAnInstanceCountsOnlyItsOwn() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL.maxSamplesPerInstance(5), KEEP_ALL, pair -> {
            burst(pair, 1, 1, 5, 0);
            assertThat(pair.writer().write(reading(1, 6, 0))).isEqualTo(WriteResult.BACK_PRESSURED);
            burst(pair, 2, 6, 10, 0);

            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 10));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, LENT})
    void aBatchIsShownWhenItIsDueOrFlushedOrItsWriterCloses(int length) {
        RingPairs.run(KEEP_ALL.batching(Duration.ofMillis(20)), KEEP_ALL, pair -> {
            pair.advance(10); // A new reader asks for a HEARTBEAT, which would take the batch along.
            burst(pair, 0, 1, 10, length);
            pair.advance(15);
            burst(pair, 0, 11, 20, length);
            assertThat(takeAll(pair.reader())).isEmpty();
            pair.advance(6);
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 20));

            burst(pair, 0, 21, 30, length);
            assertThat(takeAll(pair.reader())).isEmpty();
            pair.writer().flush();
            assertThat(takeAll(pair.reader())).isEqualTo(range(21, 30));

            burst(pair, 0, 31, 40, length);
            pair.writer().close();
            assertThat(take(pair.reader(), 10)).isEqualTo(range(31, 40));
        });
    }

    @Test
    void aBatchKeepsItsOrderAroundADisposalAndWakesItsReader() {
        RingPairs.run(KEEP_ALL.batching(Duration.ofMillis(20)), KEEP_ALL, pair -> {
            pair.advance(10); // A new reader asks for a HEARTBEAT, which would take the batch along.
            write(pair.writer(), 1, 1, 2);
            assertThat(pair.writer().dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            write(pair.writer(), 2, 3, 4);

            assertThat(pair.reader().waitForData(Duration.ofMillis(21))).isTrue();
            assertThat(pair.events()).containsExactly("1=1", "1=2", "1:DISPOSED", "2=3", "2=4");
        });
    }

    @Test
    void aRingThatOpensBesideABatchForUdpHasOnlyWhatFollows() {
        Pair.runOver(Medium.UDP, KEEP_ALL.batching(Duration.ofMillis(20)), KEEP_ALL, pair -> {
            burst(pair, 0, 1, 100, 0);
            try (var local = reader(pair.publisher(), KEEP_ALL)) {
                burst(pair, 0, 101, 200, 0);
                assertThat(take(local, 100)).isEqualTo(range(101, 200));
            }
            burst(pair, 0, 201, 300, 0);

            assertThat(take(pair.reader(), 300)).isEqualTo(range(1, 300));
            awaitAcknowledgments(pair.writer());
        });
    }

    @Test
    void aKeepLastBatchThatOverflowsEndsWithTheNewest() {
        Qos qos = Qos.reliable().keepLast(3);
        RingPairs.run(qos.batching(Duration.ofMillis(20)), qos, pair -> {
            burst(pair, 0, 1, 2000, 0);
            pair.writer().flush();

            assertThat(takeAll(pair.reader())).isEqualTo(range(1998, 2000));
        });
    }
}
