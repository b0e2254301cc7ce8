package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.testing.Faults;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The promises of each reliability, under seeded loss, duplication, reordering, delay, full sockets and partitions. */
class FaultyNetworkTest {
    private static final int SAMPLES = 150;

    /** Longer than any partition here, so that nobody is forgotten. */
    private static final ParticipantOptions OPTIONS =
            ParticipantOptions.defaults().leaseDuration(Duration.ofMinutes(10));

    static LongStream seeds() {
        return Simulation.seeds(40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void reliableReadersGetEachSampleOnceAndInOrder(long seed) {
        Simulation.run(seed, FaultyNetworkTest::keepAll);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void keepLastConvergesOnTheNewestOfEachInstanceAndAccountsForTheRest(long seed) {
        Simulation.run(seed, simulation -> {
            RandomGenerator random = simulation.random();
            simulation.faults(Faults.random(random));
            Qos qos = Qos.reliable().transientLocal().keepLast(random.nextInt(1, 4));
            var writer = writer(simulation.participant(OPTIONS), qos);
            var reader = reader(simulation.participant(OPTIONS), Qos.reliable().keepAll());
            awaitMatch(writer, 1);

            Map<Integer, Long> newest = new HashMap<>();
            for (long value = 1; value <= SAMPLES; value++) {
                int sensor = random.nextInt(1 + random.nextInt(8));
                assertThat(writer.write(reading(sensor, value, randomLength(random))))
                        .isEqualTo(WriteResult.WRITTEN);
                newest.put(sensor, value);
                simulation.advance(Duration.ofNanos(random.nextLong(2_000_000)));
            }
            var lateReader = reader(simulation.participant(OPTIONS), qos.keepLast(1));
            awaitMatch(writer, 2);
            assertThat(writer.waitForAcknowledgments(Duration.ofMinutes(1))).isTrue();

            List<Long> values = takeAll(reader);
            assertThat(values).isSorted().doesNotHaveDuplicates().containsAll(newest.values());
            assertThat(values.size() + reader.metrics().count(Counter.SAMPLES_LOST))
                    .isEqualTo(SAMPLES);
            assertThat(takeAll(lateReader))
                    .isEqualTo(newest.values().stream().sorted().toList());
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void bestEffortReadersGetWholeSamplesInOrderAndCountTheRest(long seed) {
        Simulation.run(seed, simulation -> {
            var writer =
                    writer(simulation.participant(OPTIONS), Qos.bestEffort().keepLast(SAMPLES));
            var reader =
                    reader(simulation.participant(OPTIONS), Qos.bestEffort().keepAll());
            awaitMatch(writer, 1);

            for (long value = 1; value <= SAMPLES; value++) {
                boolean isEnd = value == 1 || value == SAMPLES;
                // The faults are to meet this sample, and not others that the host's rate is still holding back.
                assertThat(writer.waitForAcknowledgments(Duration.ofSeconds(1))).isTrue();
                simulation.advanceMillis(isEnd || value == 2 ? 100 : 0);
                simulation.faults(isEnd ? Faults.NONE : Faults.random(simulation.random()));
                assertThat(writer.write(reading(0, value, randomLength(simulation.random()))))
                        .isEqualTo(WriteResult.WRITTEN);
            }
            simulation.advanceMillis(100);

            List<Long> values = takeAll(reader);
            assertThat(values).isSorted().doesNotHaveDuplicates().startsWith(1L).endsWith((long) SAMPLES);
            assertThat(values.size() + reader.metrics().count(Counter.SAMPLES_LOST))
                    .isEqualTo(SAMPLES);
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void readersThatComeAndGoNeverStallTheOthers(long seed) {
        Simulation.run(seed, simulation -> {
            RandomGenerator random = simulation.random();
            simulation.faults(Faults.random(random));
            List<Participant> hosts = List.of(simulation.participant(OPTIONS), simulation.participant(OPTIONS));
            Qos qos = (random.nextBoolean()
                            ? Qos.reliable().keepAll()
                            : Qos.reliable().keepLast(random.nextInt(1, 300)))
                    .durability(random.nextBoolean() ? Durability.VOLATILE : Durability.TRANSIENT_LOCAL);
            var writer = writer(hosts.getFirst(), qos);
            List<Collector> readers = new ArrayList<>();
            long value = 0;
            for (int step = 0; step < 30; step++) {
                int action = random.nextInt(4);
                if (action == 0) {
                    Qos requested = qos.keepAll().maxSamples(random.nextInt(1, 50));
                    readers.add(new Collector(reader(
                            hosts.get(random.nextInt(2)),
                            random.nextBoolean() ? requested : requested.durability(Durability.VOLATILE))));
                } else if (action == 1 && readers.size() > 1) {
                    readers.remove(random.nextInt(readers.size())).reader.close();
                }
                for (int burst = random.nextInt(40); burst > 0; burst--) {
                    assertThat(writer.write(reading(random.nextInt(3), ++value, random.nextInt(8000))))
                            .isEqualTo(WriteResult.WRITTEN);
                }
                simulation.advanceMillis(random.nextInt(100));
            }

            awaitMatch(writer, readers.size());
            simulation.advanceMillis(5000);
            assertThat(writer.write(reading(0, ++value, 0))).isEqualTo(WriteResult.WRITTEN);
            for (int round = 0; !writer.waitForAcknowledgments(Duration.ofMillis(20)); round++) {
                assertThat(round).as("rounds of taking").isLessThan(10_000);
                readers.forEach(reader -> reader.take(100));
            }
            for (Collector reader : readers) {
                reader.take(100);
                assertThat(reader.byWriter.get(writer.guid()))
                        .isSorted()
                        .doesNotHaveDuplicates()
                        .endsWith(value);
            }
        });
    }

    @Test
    void aLongRoundTripDoesNotMultiplyRepairs() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable().keepAll());
            var reader = reader(simulation.participant(), Qos.reliable().keepAll());
            awaitMatch(writer, 1);
            simulation.faults(new Faults(0.01, 0, 0, 25_000_000, 0));
            for (long value = 1; value <= 5000; value++) {
                assertThat(writer.write(reading(0, value, 0))).isEqualTo(WriteResult.WRITTEN);
                simulation.advanceMillis(1);
            }
            assertThat(writer.waitForAcknowledgments(Duration.ofMinutes(1))).isTrue();
            assertThat(writer.metrics().count(Counter.REPAIRS_SENT))
                    .as("repairs of about 50 losses")
                    .isBetween(25L, 100L);
            assertThat(takeAll(reader)).isEqualTo(range(1, 5000));
        });
    }

    @Test
    void aStreamOfLargeSamplesKeepsUpWithAFifthOfAllDatagramsLost() {
        Simulation.runOver(Medium.UDP, simulation -> {
            simulation.faults(Faults.losing(0.2));
            var writer = writer(simulation.participant(), Qos.reliable().keepAll());
            var reader = reader(simulation.participant(), Qos.reliable().keepAll());
            awaitMatch(writer, 1);

            List<Long> values = new ArrayList<>();
            for (long value = 1; value <= 600; value++) {
                assertThat(writer.write(reading(0, value, 20 << 10))).isEqualTo(WriteResult.WRITTEN);
                simulation.advanceMillis(5);
                values.addAll(takeAll(reader));
                assertThat(value - values.size()).as("samples behind").isLessThan(100);
            }
            simulation.advanceMillis(1000);
            values.addAll(takeAll(reader));
            assertThat(values).isEqualTo(range(1, 600));
        });
    }

    @Test
    void aSeedReplaysTheSameDatagrams() {
        assertThat(trafficChecksum(7)).isEqualTo(trafficChecksum(7)).isNotEqualTo(trafficChecksum(8));
    }

    @Test
    void aFailureNamesItsSeedAndMedium() {
        assertThatThrownBy(() -> Simulation.run(
                        1234, simulation -> assertThat(simulation.nowNs()).isZero()))
                .hasMessageStartingWith("Replay with -Dgyre.seed=1234 -Dgyre.medium=");
    }

    private static long trafficChecksum(long seed) {
        var checksum = new CRC32();
        Simulation.runOver(Medium.UDP, seed, simulation -> {
            simulation.drop(datagram -> {
                checksum.update(datagram.bytes());
                return false;
            });
            keepAll(simulation);
        });
        return checksum.getValue();
    }

    /** Two writers and three readers on three hosts, with small histories and an application that takes when it likes. */
    private static void keepAll(Simulation simulation) {
        RandomGenerator random = simulation.random();
        simulation.faults(Faults.random(random));
        Multicast multicast = random.nextInt(4) == 0 ? Multicast.ALL : Multicast.DISCOVERY;
        List<Participant> hosts = LongStream.range(0, 3)
                .mapToObj(_ -> simulation.participant(OPTIONS.multicast(multicast)))
                .toList();
        var writers = List.of(writer(hosts.get(0), randomKeepAll(random)), writer(hosts.get(1), randomKeepAll(random)));
        var readers = List.of(
                new Collector(reader(hosts.get(1), randomKeepAll(random))),
                new Collector(reader(hosts.get(2), randomKeepAll(random))),
                new Collector(reader(hosts.get(2), randomKeepAll(random))));
        writers.forEach(writer -> awaitMatch(writer, readers.size()));

        long[] written = new long[writers.size()];
        long giveUpNs = simulation.nowNs() + Duration.ofMinutes(5).toNanos();
        while (readers.stream().anyMatch(reader -> reader.count < writers.size() * SAMPLES)) {
            assertThat(simulation.nowNs()).as("time before all has arrived").isLessThan(giveUpNs);
            int index = random.nextInt(writers.size());
            for (int burst = random.nextInt(6); burst > 0 && written[index] < SAMPLES; burst--) {
                Reading sample = reading(random.nextInt(3), written[index] + 1, randomLength(random));
                written[index] += writers.get(index).write(sample) == WriteResult.WRITTEN ? 1 : 0;
            }
            readers.get(random.nextInt(readers.size())).take(random.nextInt(20));
            if (random.nextInt(100) == 0) {
                Participant unplugged = hosts.get(random.nextInt(hosts.size()));
                simulation.cutOff(unplugged, true);
                simulation.advanceMillis(random.nextInt(300));
                simulation.cutOff(unplugged, false);
            }
            simulation.advance(Duration.ofNanos(random.nextLong(4_000_000)));
        }

        writers.forEach(writer ->
                assertThat(writer.waitForAcknowledgments(Duration.ofMinutes(1))).isTrue());
        for (Collector reader : readers) {
            reader.take(1);
            assertThat(reader.byWriter.values()).containsExactly(range(1, SAMPLES), range(1, SAMPLES));
            assertThat(reader.reader.metrics().count(Counter.SAMPLES_LOST)).isZero();
        }
    }

    private static Qos randomKeepAll(RandomGenerator random) {
        return Qos.reliable()
                .keepAll()
                .maxSamples(1 << random.nextInt(9))
                .maxBytes(1L << random.nextInt(12, 24))
                .batching(Duration.ofMillis(random.nextInt(2)));
    }

    private static int randomLength(RandomGenerator random) {
        return random.nextInt(50) == 0 ? random.nextInt(500_000) : random.nextInt(1 << random.nextInt(14));
    }

    private static final class Collector {
        final DataReader<Reading.View> reader;
        final Map<Guid, List<Long>> byWriter = new HashMap<>();
        int count;

        Collector(DataReader<Reading.View> reader) {
            this.reader = reader;
        }

        void take(int limit) {
            count += reader.poll(
                    (view, info) -> byWriter.computeIfAbsent(info.writer(), _ -> new ArrayList<>())
                            .add(checkedValue(view)),
                    limit);
        }
    }
}
