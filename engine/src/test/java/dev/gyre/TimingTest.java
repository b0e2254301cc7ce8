package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Status.DeadlineMissed;
import dev.gyre.internal.status.Snapshots;
import dev.gyre.testing.Events;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The policies that depend on time: deadline, lifespan, time-based filter and destination order. */
class TimingTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void bothSidesCountEachPeriodThatAnInstanceMisses() {
        Qos qos = KEEP_ALL.deadline(ofMillis(100));
        Pair.run(qos, qos, pair -> {
            pair.advance(500);
            InstanceHandle late = pair.writer().register(reading(2, 0, 0));
            write(pair.writer(), 2, 0);
            for (int i = 0; i < 4; i++) {
                write(pair.writer(), 1, i);
                pair.advance(90);
            }
            assertThat(pair.writer().status(DeadlineMissed.class)).isEqualTo(new Snapshots.DeadlineMissed(3, late));
            assertThat(pair.reader().status(DeadlineMissed.class)).isEqualTo(new Snapshots.DeadlineMissed(3, late));

            assertThat(pair.writer().dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.writer().unregister(reading(2, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            pair.advance(1000);
            assertThat(pair.writer().status(DeadlineMissed.class).total()).isEqualTo(3);
            assertThat(pair.reader().status(DeadlineMissed.class).total()).isEqualTo(3);
        });
    }

    @Test
    void aDeadlineCanBeAddedAndTakenAway() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            pair.send(1, 1);
            pair.advance(1000);
            pair.writer().qos(KEEP_ALL.deadline(ofMillis(100)));
            pair.advance(1);
            pair.reader().qos(KEEP_ALL.deadline(ofMillis(200)));
            pair.advance(250);
            pair.reader().qos(KEEP_ALL);
            pair.writer().qos(KEEP_ALL);
            pair.advance(1000);
            assertThat(pair.writer().status(DeadlineMissed.class).total()).isEqualTo(2);
            assertThat(pair.reader().status(DeadlineMissed.class).total()).isOne();
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSampleExpiresInTheReadersHistoryCountingFromItsWrite(boolean isReadFirst) {
        Pair.run(KEEP_ALL.lifespan(ofMillis(100)), KEEP_ALL, pair -> {
            pair.send(0, 1);
            pair.advance(60);
            pair.send(0, 2);
            assertThat(!isReadFirst || pair.reader().readLatest(new Events())).isTrue();
            pair.simulation().stepWallClock(Duration.ofHours(-1));
            pair.advance(60);
            assertThat(pair.events()).containsExactly("0=2");
            assertThat(pair.count(Counter.SAMPLES_EXPIRED)).isOne();
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"TRANSIENT_LOCAL", "TRANSIENT", "PERSISTENT"})
    void aLateReaderGetsWhatDepthAndLifespanHaveLeft(Durability durability) {
        Simulation.run(simulation -> {
            Qos durable = Qos.reliable().durability(durability).keepLast(2);
            var writer = writer(simulation.participant(), durable.lifespan(Duration.ofSeconds(1)));
            write(writer, 1, 1);
            simulation.advanceMillis(900);
            write(writer, 2, 2, 3, 4);
            simulation.advanceMillis(200);
            var reader = reader(simulation.participant(), durable.keepAll());
            simulation.advanceMillis(300);
            assertThat(events(reader)).containsExactly("2=3", "2=4");
            assertThat(reader.metrics().count(Counter.SAMPLES_EXPIRED)).isZero();
        });
    }

    @Test
    void aLateReaderGetsWhatResourceLimitsHaveLeft() {
        Simulation.run(simulation -> {
            Qos durable = KEEP_ALL.transientLocal();
            var writer = writer(simulation.participant(), durable.maxSamples(3).maxSamplesPerInstance(2));
            write(writer, 1, 1);
            write(writer, 2, 2, 3, 4);
            write(writer, 3, 5, 6);
            var reader = reader(simulation.participant(), durable);
            simulation.advanceMillis(500);
            assertThat(events(reader)).containsExactly("2=4", "3=5", "3=6");
        });
    }

    @Test
    void aChangedLifespanAndSeparationApplyToLaterSamples() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            pair.send(1, 1);
            pair.writer().qos(KEEP_ALL.lifespan(ofMillis(100)));
            pair.advance(10);
            pair.send(1, 2);
            pair.advance(200);
            assertThat(pair.events()).containsExactly("1=1");

            pair.reader().qos(KEEP_ALL.minimumSeparation(ofMillis(50)));
            pair.send(1, 3, 4, 5);
            pair.advance(60);
            assertThat(pair.events()).containsExactly("1=3", "1=5");
        });
    }

    @Test
    void expiryMakesRoomForABlockedWrite() {
        Qos qos = KEEP_ALL.maxSamples(1).lifespan(ofMillis(100)).maxBlockingTime(Duration.ofSeconds(1));
        Pair.run(qos, KEEP_ALL, pair -> {
            pair.simulation().stall(pair.subscriber(), true);
            long startNs = pair.simulation().nowNs();
            write(pair.writer(), 0, 1, 2);
            assertThat(Duration.ofNanos(pair.simulation().nowNs() - startNs).toMillis())
                    .isEqualTo(100);

            pair.simulation().stall(pair.subscriber(), false);
            awaitAcknowledgments(pair.writer());
            assertThat(pair.events()).containsExactly("0=2");
            assertThat(List.of(
                            pair.writer().metrics().count(Counter.SAMPLES_EXPIRED),
                            pair.count(Counter.SAMPLES_EXPIRED)))
                    .as("what is in a ring is the reader's to count")
                    .isEqualTo(pair.simulation().medium() == Medium.UDP ? List.of(1L, 0L) : List.of(0L, 1L));
        });
    }

    @ParameterizedTest
    @EnumSource(Reliability.class)
    void theTimeBasedFilterThinsEachInstanceAndAReliableReaderEndsWithTheLastValue(Reliability reliability) {
        Pair.run(KEEP_ALL, KEEP_ALL.reliability(reliability).minimumSeparation(ofMillis(100)), pair -> {
            for (int value = 0; value < 10; value++) {
                write(pair.writer(), 1, value);
                pair.advance(30);
            }
            pair.send(2, 0);
            assertThat(pair.events()).containsExactly("1=0", "1=4", "1=8", "2=0");
            pair.advance(100);
            boolean isReliable = reliability == Reliability.RELIABLE;
            assertThat(pair.events()).isEqualTo(isReliable ? List.of("1=9") : List.of());
            assertThat(pair.count(Counter.SAMPLES_FILTERED)).isEqualTo(isReliable ? 6 : 7);
        });
    }

    @Test
    void aSampleHeldBackComesBeforeItsInstancesDisposal() {
        Pair.run(KEEP_ALL, KEEP_ALL.minimumSeparation(ofMillis(100)), pair -> {
            pair.send(1, 1, 2, 3);
            assertThat(pair.writer().dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.events()).containsExactly("1=1", "1=3", "1:DISPOSED");
        });
    }

    @Test
    void bySourceTimestampAnOlderSampleIsOverruledWithinItsInstance() {
        Qos qos = KEEP_ALL.destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP);
        Pair.run(qos, qos, pair -> {
            var other = pair.otherWriter(qos);
            assertThat(pair.writer().write(reading(1, 20, 0), new WriteOptions().sourceTimestampNs(20)))
                    .isEqualTo(WriteResult.WRITTEN);
            pair.advance(1);
            assertThat(other.write(reading(1, 10, 0), new WriteOptions().sourceTimestampNs(10)))
                    .isEqualTo(WriteResult.WRITTEN);
            assertThat(other.write(reading(2, 10, 0), new WriteOptions().sourceTimestampNs(10)))
                    .isEqualTo(WriteResult.WRITTEN);
            assertThat(other.write(reading(1, 30, 0), new WriteOptions().sourceTimestampNs(30)))
                    .isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.events()).containsExactly("1=20", "2=10", "1=30");
            assertThat(pair.count(Counter.SAMPLES_OVERRULED)).isOne();
        });
    }

    @Test
    void expiredSamplesMakeRoomInAReader() {
        Pair.run(
                Qos.bestEffort().lifespan(ofMillis(100)),
                Qos.bestEffort().keepAll().maxSamples(2),
                pair -> {
                    pair.send(1, 1, 2);
                    pair.advance(1000);
                    pair.send(1, 3);
                    assertThat(pair.events()).containsExactly("1=3");
                });
    }

    @Test
    void aDisposalDoesNotStopLaterSamplesFromExpiringInTheWriter() {
        Pair.run(KEEP_ALL.maxSamples(3).lifespan(ofMillis(100)), KEEP_ALL, pair -> {
            pair.simulation().stall(pair.subscriber(), true);
            assertThat(pair.writer().dispose(reading(9, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            pair.send(1, 1, 2);
            pair.advance(1000);
            assertThat(pair.writer().write(reading(1, 3, 0))).isEqualTo(WriteResult.WRITTEN);
        });
    }

    @Test
    void aWriterCanDisposeWhatItStampedAheadOfItsClock() {
        Qos qos = KEEP_ALL.destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP);
        Pair.run(qos, qos, pair -> {
            long aheadNs = pair.simulation().epochNs(pair.simulation().nowNs()) + 50_000_000;
            assertThat(pair.writer().write(reading(1, 1, 0), new WriteOptions().sourceTimestampNs(aheadNs)))
                    .isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.writer().dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            pair.advance(1000);
            assertThat(pair.events()).containsExactly("1=1", "1:DISPOSED");
        });
    }

    @Test
    void aStepBackOfTheClockDoesNotOverruleAWritersOwnSamples() {
        Qos qos = KEEP_ALL.destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP);
        Pair.run(qos, qos, pair -> {
            pair.send(1, 1);
            pair.simulation().stepWallClock(ofMillis(-500));
            pair.send(1, 2);
            assertThat(pair.events()).containsExactly("1=1", "1=2");
        });
    }

    @Test
    void aSampleHeldBackByTheTimeFilterMakesWayForTheNext() {
        Pair.run(KEEP_ALL, KEEP_ALL.maxSamplesPerInstance(1).minimumSeparation(ofMillis(100)), pair -> {
            var events = new Events();
            for (int ms = 1; ms <= 3000; ms++) {
                if (ms <= 20) {
                    write(pair.writer(), 1, ms);
                }
                pair.advance(1);
                pair.reader().poll(events, 10);
            }
            assertThat(events.drain()).containsExactly("1=1", "1=20");
        });
    }

    @ParameterizedTest
    @EnumSource
    void threadsThatShareAWriterDoNotOverruleEachOther(Medium medium) {
        Qos qos = KEEP_ALL.destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP);
        var options = Loopback.options(medium);
        try (var publisher = Participant.open(options);
                var subscriber = Participant.open(options)) {
            var writer = writer(publisher, qos);
            var reader = reader(subscriber, qos);
            awaitMatch(writer, 1);
            medium.checkCarries(writer);
            Runnable writes = () -> range(1, 3000).forEach(value -> write(writer, 1, value));
            var other = CompletableFuture.runAsync(writes);
            writes.run();
            other.join();
            awaitAcknowledgments(writer);
            assertThat(reader.metrics().count(Counter.SAMPLES_OVERRULED)).isZero();
        }
    }
}
