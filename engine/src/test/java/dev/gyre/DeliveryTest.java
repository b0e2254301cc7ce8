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
import dev.gyre.testing.Submessages;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each policy and write option does to the samples that arrive. */
class DeliveryTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void keepLastDropsTheOldestOfThatInstanceAndKeepsTheOrderOfArrival() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var reader = reader(simulation.participant(), Qos.reliable().keepLast(2));
            awaitMatch(writer, 1);

            write(writer, 7, 1);
            write(writer, 8, 2, 3);
            write(writer, 9, 4);
            write(writer, 8, 5, 6);
            write(writer, 7, 7);
            awaitAcknowledgments(writer);

            assertThat(takeAll(reader)).containsExactly(1L, 4L, 5L, 6L, 7L);
            assertThat(reader.metrics().count(Counter.SAMPLES_RECEIVED)).isEqualTo(7);
            assertThat(reader.metrics().count(Counter.SAMPLES_REPLACED)).isEqualTo(2);
            assertThat(reader.metrics().count(Counter.SAMPLES_TAKEN)).isEqualTo(5);
        });
    }

    @Test
    void aLateReaderGetsHistoryOnlyIfItAsks() {
        Simulation.run(simulation -> {
            var writer = writer(
                    simulation.participant(), Qos.reliable().transientLocal().keepLast(2));
            write(writer, 1, 1);
            write(writer, 2, LongStream.rangeClosed(2, 5000).toArray());

            Participant late = simulation.participant();
            var durable = reader(late, KEEP_ALL.transientLocal());
            var live = reader(late, KEEP_ALL);
            awaitMatch(writer, 2);
            awaitAcknowledgments(writer);
            write(writer, 2, 5001);
            awaitAcknowledgments(writer);

            assertThat(takeAll(durable)).containsExactly(1L, 4999L, 5000L, 5001L);
            assertThat(takeAll(live)).containsExactly(5001L);
            assertThat(durable.metrics().count(Counter.SAMPLES_LOST)).isZero();
            assertThat(live.metrics().count(Counter.SAMPLES_LOST)).isZero();
        });
    }

    @Test
    void aFullKeepAllReaderHoldsItsWriterBackAndLosesNothing() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL.maxSamples(3));
            var reader = reader(simulation.participant(), KEEP_ALL.maxSamples(2));
            awaitMatch(writer, 1);

            for (long value = 1; value <= 5; value++) {
                write(writer, 0, value);
                simulation.advanceMillis(50);
            }
            assertThat(writer.write(reading(0, 6, 0))).isEqualTo(WriteResult.BACK_PRESSURED);
            assertThat(writer.waitForAcknowledgments(Duration.ofSeconds(5))).isFalse();
            assertThat(writer.metrics().count(Counter.WRITES_REFUSED)).isOne();

            assertThat(take(reader, 5)).isEqualTo(range(1, 5));
            awaitAcknowledgments(writer);
            write(writer, 0, 6);
            assertThat(take(reader, 1)).containsExactly(6L);
        });
    }

    @Test
    void aWriteWaitsForRoomForItsBlockingTime() {
        Simulation.run(simulation -> {
            var writer =
                    writer(simulation.participant(), KEEP_ALL.maxSamples(1).maxBlockingTime(Duration.ofSeconds(2)));
            Participant subscriber = simulation.participant();
            var reader = reader(subscriber, KEEP_ALL);
            awaitMatch(writer, 1);
            write(writer, 0, 1, 2, 3);
            assertThat(take(reader, 3)).isEqualTo(range(1, 3));

            awaitAcknowledgments(writer);
            simulation.stall(subscriber, true);
            write(writer, 0, 4);
            long startNs = simulation.nowNs();
            assertThat(writer.write(reading(0, 5, 0))).isEqualTo(WriteResult.BACK_PRESSURED);
            assertThat(Duration.ofNanos(simulation.nowNs() - startNs).toMillis())
                    .isEqualTo(2000);
        });
    }

    @Test
    void aDeadReaderDelaysNeitherAKeepLastWriterNorTheSurvivor() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable().keepLast(4));
            Participant doomed = simulation.participant();
            reader(doomed, KEEP_ALL);
            Participant survivor = simulation.participant();
            var reader = reader(survivor, KEEP_ALL);
            awaitMatch(writer, 2);
            simulation.stall(doomed, true);
            simulation.drop(
                    datagram -> Submessages.describe(datagram, survivor.guid()).contains("DATA_FRAG 90 #2")
                            && reader.metrics().count(Counter.NACKS_SENT) == 0);

            for (long value = 1; value <= 100; value++) {
                assertThat(writer.write(reading(0, value, 10_000))).isEqualTo(WriteResult.WRITTEN);
                simulation.advanceMillis(10);
                assertThat(takeAll(reader)).containsExactly(value);
            }
            boolean isUdp = simulation.medium() == Medium.UDP;
            assertThat(writer.metrics().count(Counter.REPAIRS_SENT)).isEqualTo(isUdp ? 1 : 0);
            assertThat(writer.metrics().count(Counter.SAMPLES_REPLACED))
                    .as("a ring keeps what it has lent to the dead reader")
                    .isEqualTo(isUdp ? 96 : 0);
        });
    }

    @Test
    void instancesAreLimitedOnlyWhileTheyAreRegisteredOrHoldSamples() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var durable = writer(
                    participant, Qos.reliable().transientLocal().maxInstances(2).partitions("apart"));
            write(durable, 1, 1);
            write(durable, 2, 2, 3);
            assertThat(durable.write(reading(3, 4, 0))).isEqualTo(WriteResult.TOO_MANY_INSTANCES);

            var writer = writer(participant, Qos.bestEffort().maxInstances(2));
            var reader = reader(participant, Qos.bestEffort().maxInstances(2));
            for (int round = 0; round < 3; round++) {
                for (int sensor = 3 * round; sensor < 3 * round + 3; sensor++) {
                    write(writer, sensor, sensor);
                    assertThat(writer.unregister(reading(sensor, 0, 0))).isEqualTo(WriteResult.WRITTEN);
                }
                simulation.advanceMillis(1);
                assertThat(takeAll(reader)).isEqualTo(range(3L * round, 3L * round + 1));
            }
            assertThat(reader.metrics().count(Counter.SAMPLES_REJECTED)).isEqualTo(3);
        });
    }

    @Test
    void batchingFillsDatagramsAndSendsAtItsDeadlineOrAFlush() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL.batching(Duration.ofMillis(10)));
            Participant subscriber = simulation.participant();
            var reader = reader(subscriber, KEEP_ALL);
            awaitMatch(writer, 1);
            List<List<String>> datagrams = new ArrayList<>();
            simulation.drop(datagram -> !datagrams.add(Submessages.describe(datagram, subscriber.guid())));

            write(writer, 0, 1, 2, 3);
            simulation.advanceMillis(9);
            assertThat(takeAll(reader)).isEmpty();
            simulation.advanceMillis(2);
            assertThat(takeAll(reader)).isEqualTo(range(1, 3));
            assertThat(datagrams)
                    .contains(
                            simulation.medium() == Medium.UDP
                                    ? List.of("DATA 1", "DATA 2", "DATA 3", "HEARTBEAT 1..3")
                                    : List.of("RING_NOTICE 1"));

            write(writer, 0, 4);
            writer.flush();
            simulation.advanceMillis(1);
            assertThat(takeAll(reader)).containsExactly(4L);
        });
    }

    @Test
    void batchingNeverLetsKeepLastReplaceAnUnsentSample() {
        Simulation.run(simulation -> {
            var writer = writer(
                    simulation.participant(), Qos.bestEffort().keepLast(3).batching(Duration.ofSeconds(1)));
            var reader = reader(simulation.participant(), Qos.bestEffort().keepAll());
            awaitMatch(writer, 1);
            write(writer, 0, LongStream.rangeClosed(1, 10).toArray());
            assertThat(take(reader, 10)).isEqualTo(range(1, 10));
        });
    }

    @Test
    void aSteadyStreamCostsFewDatagramsBesidesItsData() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant publisher = simulation.participant();
            Participant subscriber = simulation.participant();
            var writer = writer(publisher, Qos.reliable());
            reader(subscriber, Qos.reliable());
            awaitMatch(writer, 1);
            simulation.advanceMillis(3000);

            long before = datagramsReceived(publisher) + datagramsReceived(subscriber);
            for (long value = 1; value <= 2000; value++) {
                write(writer, 0, value);
                simulation.advance(Duration.ofNanos(50_000));
            }
            simulation.advanceMillis(1);
            assertThat(datagramsReceived(publisher) + datagramsReceived(subscriber) - before)
                    .isBetween(2000L, 2050L);
        });
    }

    @ParameterizedTest
    @EnumSource(Reliability.class)
    void aSampleWithAnAudienceReachesOnlyIt(Reliability reliability) {
        Simulation.run(simulation -> {
            Qos qos = KEEP_ALL.reliability(reliability);
            var writer = writer(simulation.participant(), qos);
            Participant pair = simulation.participant();
            Participant single = simulation.participant();
            var readers = List.of(reader(pair, qos), reader(pair, qos), reader(single, qos));
            awaitMatch(writer, 3);
            simulation.faults(Faults.losing(reliability == Reliability.RELIABLE ? 0.3 : 0));

            assertThat(writer.write(
                            reading(0, 1, 5000),
                            new WriteOptions().audience(Set.of(readers.get(0).guid()))))
                    .isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.write(reading(0, 2, 0), new WriteOptions().audience(Set.of(pair.guid()))))
                    .isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.write(reading(0, 3, 0), new WriteOptions().audience(Set.of())))
                    .isEqualTo(WriteResult.WRITTEN);
            write(writer, 0, 4);
            awaitAcknowledgments(writer);
            simulation.advanceMillis(1);

            assertThat(readers.stream().map(reader -> takeAll(reader)))
                    .containsExactly(List.of(1L, 2L, 4L), List.of(2L, 4L), List.of(4L));
            assertThat(readers).allMatch(reader -> reader.metrics().count(Counter.SAMPLES_LOST) == 0, "nothing lost");
        });
    }

    @Test
    void aBestEffortReaderCountsTheFirstSamplesThatItMisses() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Qos qos = Qos.bestEffort().keepAll();
            var writer = writer(simulation.participant(), qos);
            write(writer, 0, 1, 2);
            var reader = reader(simulation.participant(), qos);
            awaitMatch(writer, 1);
            simulation.advanceMillis(10);

            simulation.drop(_ -> true);
            write(writer, 0, 3, 4, 5);
            simulation.advanceMillis(10);
            simulation.drop(_ -> false);
            write(writer, 0, 6);
            simulation.advanceMillis(10);

            assertThat(takeAll(reader)).containsExactly(6L);
            assertThat(reader.metrics().count(Counter.SAMPLES_LOST)).isEqualTo(3);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1200, 100_000})
    void sampleInfoShowsWhatTheWriteCarried(int payloadLength) {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var reader = reader(simulation.participant(), KEEP_ALL);
            awaitMatch(writer, 1);
            var value = new UnsafeBuffer(new byte[240]);
            value.putLong(0, 42, ByteOrder.LITTLE_ENDIAN);
            long writtenNs = simulation.epochNs(simulation.nowNs());

            var options = new WriteOptions().sourceTimestampNs(1_234_567_891L).addInlineQos(0x800f, value, 0, 239);
            assertThat(writer.write(reading(0, 1, payloadLength), options)).isEqualTo(WriteResult.WRITTEN);
            long betweenNs = simulation.epochNs(simulation.nowNs());
            assertThat(writer.write(reading(0, 2, payloadLength), options.clear()))
                    .isEqualTo(WriteResult.WRITTEN);
            long afterNs = simulation.epochNs(simulation.nowNs());
            awaitAcknowledgments(writer);

            try (var first = reader.take();
                    var second = reader.take()) {
                SampleInfo info = first.info();
                assertThat(info.writer()).isEqualTo(writer.guid());
                assertThat(info.sequenceNumber()).isOne();
                assertThat(info.sourceTimestampNs()).isEqualTo(1_234_567_891L);
                assertThat(info.receptionTimestampNs()).isBetween(writtenNs, simulation.epochNs(simulation.nowNs()));
                assertThat(info.inlineQos(0x800f).capacity()).isEqualTo(240);
                assertThat(info.inlineQos(0x800f).getLong(0, info.inlineQosByteOrder()))
                        .isEqualTo(42);
                assertThat(info.inlineQos(0x8010)).isNull();
                assertThat(second.info().sourceTimestampNs()).isBetween(betweenNs, afterNs);
                assertThat(second.info().inlineQos(0x800f)).isNull();
            }
        });
    }

    @Test
    void closingLingersUntilTheLastSampleIsRepaired() {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            var writer = writer(publisher, KEEP_ALL);
            var reader = reader(simulation.participant(), KEEP_ALL);
            awaitMatch(writer, 1);

            simulation.cutOff(publisher, true);
            write(writer, 0, 1);
            simulation.cutOff(publisher, false);
            publisher.close();
            assertThat(takeAll(reader)).containsExactly(1L);
        });
    }

    @Test
    void whatHasArrivedIsStillDeliveredAfterItsWriterLeaves() {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            var writer = writer(publisher, KEEP_ALL);
            var reader = reader(simulation.participant(), KEEP_ALL.maxSamples(1));
            awaitMatch(writer, 1);

            write(writer, 0, 1, 2, 3);
            long startNs = simulation.nowNs();
            publisher.close();
            assertThat(Duration.ofNanos(simulation.nowNs() - startNs).toMillis())
                    .as("a second after the step in which the reader took its one sample")
                    .isEqualTo(1100);
            simulation.advanceMillis(5000);
            assertThat(reader.matched()).isZero();
            assertThat(take(reader, 3)).isEqualTo(range(1, 3));
        });
    }

    @Test
    void aBestEffortFrameSurvivesAFullSocketAndItsOwnReplacement() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var writer = writer(simulation.participant(), Qos.bestEffort());
            var reader = reader(simulation.participant(), Qos.bestEffort().keepAll());
            awaitMatch(writer, 1);

            assertThat(writer.write(reading(0, 1, 1 << 20))).isEqualTo(WriteResult.WRITTEN);
            simulation.faults(new Faults(0, 0, 0.05, 100_000, 0));
            assertThat(writer.write(reading(0, 2, 1 << 20))).isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.write(reading(0, 3, 1 << 20))).isEqualTo(WriteResult.WRITTEN);
            assertThat(take(reader, 2)).containsExactly(1L, 3L);
        });
    }

    private static long datagramsReceived(Participant participant) {
        return participant.metrics().count(Counter.DATAGRAMS_RECEIVED);
    }
}
