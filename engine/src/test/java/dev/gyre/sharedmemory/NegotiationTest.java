package dev.gyre.sharedmemory;

import static dev.gyre.testing.MatchPaths.awaitPath;
import static dev.gyre.testing.Medium.SHARED_MEMORY;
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

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.WriteResult;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each sample arrives once, while notices are lost, duplicated and reordered, and matches come and go. */
class NegotiationTest {
    private static final Qos DURABLE = Qos.reliable().keepAll().transientLocal();
    private static final Duration SHORT_LEASE = Duration.ofSeconds(10);
    private static final Duration LONG_LEASE = Duration.ofHours(1);
    private static final ParticipantOptions PATIENT =
            ParticipantOptions.defaults().leaseDuration(LONG_LEASE);

    static LongStream seeds() {
        return Simulation.seeds(30);
    }

    /** The reader only listens, so every sample needs its agent woken. */
    @ParameterizedTest
    @MethodSource("seeds")
    void whatIsWrittenBeforeDuringAndAfterTheSettlingReachesASleepingReader(long seed) {
        Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
            RandomGenerator random = simulation.random();
            simulation.faults(Faults.random(random));
            var writer = writer(simulation.participant(PATIENT), DURABLE);
            var reader = reader(simulation.participant(PATIENT), DURABLE);
            List<Long> values = new ArrayList<>();
            reader.watch(Status.DataAvailable.class, _ -> values.addAll(takeAll(reader)));

            long last = 0;
            while (last < 100 || (last < 3000 && values.isEmpty())) {
                assertThat(writer.write(reading(0, ++last, random.nextInt(3000))))
                        .isEqualTo(WriteResult.WRITTEN);
                simulation.advanceMillis(random.nextInt(20));
            }
            simulation.advanceMillis(10_000);
            assertThat(values).isEqualTo(range(1, last));
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aBestEffortReaderMissesNothingThatIsWrittenOnceItIsMatched(long seed) {
        Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
            simulation.faults(Faults.random(simulation.random()));
            var writer = writer(simulation.participant(PATIENT), Qos.bestEffort());
            var reader =
                    reader(simulation.participant(PATIENT), Qos.bestEffort().keepAll());
            awaitMatch(writer, 1);
            range(1, 100).forEach(value -> write(writer, 0, value));
            assertThat(take(reader, 100)).isEqualTo(range(1, 100));
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void leasesRunOutOnEitherSideOrBothAndTheMatchComesBack(long seed) {
        Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
            RandomGenerator random = simulation.random();
            boolean isWriterForgotten = seed % 3 != 0;
            boolean isReaderForgotten = seed % 3 != 1;
            Participant publisher =
                    simulation.participant(PATIENT.leaseDuration(isWriterForgotten ? SHORT_LEASE : LONG_LEASE));
            Participant subscriber =
                    simulation.participant(PATIENT.leaseDuration(isReaderForgotten ? SHORT_LEASE : LONG_LEASE));
            var writer = writer(publisher, DURABLE);
            var reader = reader(subscriber, DURABLE.maxSamples(random.nextInt(2, 60)));
            assertThat(writer.write(reading(0, 0, 100))).isEqualTo(WriteResult.WRITTEN);
            awaitMatch(writer, 1);
            awaitAcknowledgments(writer);
            simulation.faults(Faults.random(random));

            List<Long> values = new ArrayList<>();
            long last = 0;
            try (var held = reader.take()) {
                for (int step = 0; step < 8; step++) {
                    boolean isCut = step % 2 == 0;
                    simulation.cutOff(publisher, isCut);
                    for (int burst = random.nextInt(30); burst > 0; burst--) {
                        assertThat(writer.write(reading(0, ++last, 100))).isEqualTo(WriteResult.WRITTEN);
                    }
                    reader.poll((view, _) -> values.add(checkedValue(view)), random.nextInt(40));
                    simulation.advanceMillis(isCut ? 25_000 : random.nextInt(1 << random.nextInt(8, 16)));
                }
                awaitMatch(writer, 1);
                assertThat(writer.write(reading(0, ++last, 100))).isEqualTo(WriteResult.WRITTEN);
                values.addAll(take(reader, (int) last - values.size()));
                assertThat(checkedValue(held.view())).isZero();
            }
            simulation.advanceMillis(5000);
            values.addAll(takeAll(reader));

            assertThat(values).isEqualTo(range(1, last));
            assertThat(List.of(subscriber, publisher))
                    .map(participant -> participant.metrics().count(Counter.LEASES_EXPIRED) > 0)
                    .containsExactly(isWriterForgotten, isReaderForgotten);
        });
    }

    /** Two hosts share memory and one does not, and each has a writer and a reader. */
    @ParameterizedTest
    @MethodSource("seeds")
    void writersAndReadersServeBothKindsOfPeerAtOnce(long seed) {
        Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
            RandomGenerator random = simulation.random();
            simulation.faults(Faults.random(random));
            List<Participant> hosts = List.of(
                    simulation.participant(PATIENT),
                    simulation.participant(PATIENT),
                    simulation.unusualParticipant(PATIENT.sharedMemory(false), UnaryOperator.identity()));
            Qos qos = Qos.reliable().keepAll();
            var writers = hosts.stream().map(host -> writer(host, qos)).toList();
            var readers = hosts.stream()
                    .map(host -> reader(host, qos.maxSamples(random.nextInt(1, 40))))
                    .toList();
            writers.forEach(writer -> awaitMatch(writer, hosts.size()));

            int samples = 60;
            Map<List<Guid>, List<Long>> byMatch = new HashMap<>();
            for (int step = 1, taken = 0; taken < samples * writers.size() * readers.size(); step++) {
                assertThat(step).as("steps before all has arrived").isLessThan(20_000);
                for (int i = 0; i < writers.size() && step <= samples; i++) {
                    assertThat(writers.get(i).write(reading(i, step, random.nextInt(4000))))
                            .isEqualTo(WriteResult.WRITTEN);
                }
                for (var reader : readers) {
                    taken += reader.poll(
                            (view, info) -> byMatch.computeIfAbsent(
                                            List.of(info.writer(), reader.guid()), _ -> new ArrayList<>())
                                    .add(checkedValue(view)),
                            random.nextInt(8));
                }
                simulation.advanceMillis(random.nextInt(5));
            }
            writers.forEach(Readings::awaitAcknowledgments);

            assertThat(byMatch.values()).containsOnly(range(1, samples));
            assertThat(readers).allSatisfy(reader -> assertThat(takeAll(reader)).isEmpty());
            awaitPath(simulation, writers.get(0), readers.get(1), DataPath.SHARED_MEMORY);
            awaitPath(simulation, writers.get(0), readers.get(2), DataPath.UDP_TURNED_OFF);
            awaitPath(simulation, writers.get(2), readers.get(1), DataPath.UDP_TURNED_OFF);
        });
    }
}
