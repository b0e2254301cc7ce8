package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Presentation.Scope;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.testing.Events;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Coherent and ordered access. */
@Timeout(120)
class PresentationTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    /** A publisher with three writers, and a subscriber that reads the first two. */
    private record Scene(
            Publisher publisher,
            Subscriber subscriber,
            List<DataWriter<Reading, Reading.Builder>> writers,
            List<DataReader<Reading.View>> readers) {
        static Scene of(Participant from, Participant to, Presentation presentation, Qos offered, Qos requested) {
            Scene scene = unread(from, to, presentation, offered);
            scene.subscribe(to, requested);
            return scene;
        }

        static Scene unread(Participant from, Participant to, Presentation presentation, Qos offered) {
            GroupQos qos = GroupQos.defaults().presentation(presentation);
            Publisher publisher = from.publisher(qos);
            var writers = Stream.of("t0", "t1", "t2")
                    .map(name -> publisher.writer(from.topic(name, Reading.TYPE), offered))
                    .toList();
            return new Scene(publisher, to.subscriber(qos), writers, new ArrayList<>());
        }

        void subscribe(Participant to, Qos requested) {
            for (int i = 0; i < 2; i++) {
                readers.add(subscriber.reader(to.topic("t" + i, Reading.TYPE), requested));
            }
            writers.stream().limit(2).forEach(writer -> awaitMatch(writer, 1));
        }

        void writeSet(long value, int... writerIndices) {
            publisher.beginCoherentChanges();
            for (int index : writerIndices) {
                write(writers.get(index), index, value);
            }
            publisher.endCoherentChanges();
        }

        List<Long> takeTogether() {
            subscriber.beginAccess();
            List<Long> values =
                    readers.stream().flatMap(reader -> takeAll(reader).stream()).toList();
            subscriber.endAccess();
            return values;
        }

        @SuppressWarnings("unchecked") // Every reader here has this type.
        List<Long> takeInOrder() {
            List<Long> values = new ArrayList<>();
            subscriber.beginAccess();
            for (var next = subscriber.nextReader(); next != null; next = subscriber.nextReader()) {
                values.addAll(takeAll((DataReader<Reading.View>) next));
            }
            subscriber.endAccess();
            return values;
        }
    }

    private static Scene scene(Simulation simulation, Presentation presentation, Qos offered, Qos requested) {
        return Scene.of(simulation.participant(), simulation.participant(), presentation, offered, requested);
    }

    private static Presentation coherent(Scope scope) {
        return new Presentation(scope, true, false);
    }

    static LongStream seeds() {
        return Simulation.seeds(40);
    }

    @ParameterizedTest
    @EnumSource(Scope.class)
    void aSetIsShownWhenItsOutermostEndArrives(Scope scope) {
        Simulation.run(simulation -> {
            Scene scene = scene(simulation, coherent(scope), KEEP_ALL, KEEP_ALL);
            write(scene.writers.get(0), 0, 1);
            scene.publisher.beginCoherentChanges();
            scene.writeSet(2, 0, 0, 1);
            simulation.advanceMillis(500);
            assertThat(scene.takeTogether()).containsExactly(1L);

            scene.publisher.endCoherentChanges();
            simulation.advanceMillis(1);
            assertThat(scene.takeTogether()).containsExactly(2L, 2L, 2L);
            assertThatThrownBy(scene.publisher::endCoherentChanges).isInstanceOf(IllegalStateException.class);
        });
    }

    @Test
    void aReaderThatAsksForNoCoherenceGetsSamplesAtOnceAndNothingElse() {
        Simulation.run(simulation -> {
            Scene scene = scene(simulation, coherent(Scope.GROUP), KEEP_ALL, KEEP_ALL);
            Participant other = simulation.participant();
            var plain = other.reader(other.topic("t0", Reading.TYPE), KEEP_ALL);
            awaitMatch(scene.writers.get(0), 2);
            scene.publisher.beginCoherentChanges();
            write(scene.writers.get(0), 0, 1);
            simulation.advanceMillis(1);
            assertThat(events(plain)).containsExactly("0=1");
            scene.publisher.endCoherentChanges();
            simulation.advanceMillis(1);
            assertThat(plain.waitForData(Duration.ZERO)).isFalse();
        });
    }

    @ParameterizedTest
    @CsvSource({"TOPIC, '[1, 2, 2]'", "GROUP, '[2, 2]'"})
    void aSetThatLosesASampleIsDroppedThroughoutItsScope(Scope scope, String expected) {
        Simulation.runOver(Medium.UDP, simulation -> {
            Qos lossy = Qos.bestEffort().keepAll();
            Scene scene = scene(simulation, coherent(scope), lossy, lossy);
            scene.publisher.beginCoherentChanges();
            write(scene.writers.get(0), 0, 1);
            write(scene.writers.get(1), 1, 1);
            simulation.drop(_ -> true);
            write(scene.writers.get(0), 0, 1);
            simulation.drop(_ -> false);
            scene.publisher.endCoherentChanges();
            scene.writeSet(2, 0, 1);
            simulation.advanceMillis(100);

            assertThat(scene.takeTogether().stream().sorted().toList()).hasToString(expected);
            assertThat(scene.readers.get(0).status(Status.SampleRejected.class).lastReason())
                    .isEqualTo(Status.SampleRejected.Reason.INCOMPLETE_SET);
        });
    }

    /** The set is longer than a ring, which otherwise loses nothing. */
    @ParameterizedTest
    @CsvSource({"TOPIC, '[1, 2, 2]'", "GROUP, '[2, 2]'"})
    void aSetThatOverrunsAStalledReaderIsDroppedThroughoutItsScope(Scope scope, String expected) {
        Simulation.run(simulation -> {
            Participant to = simulation.participant();
            Scene scene = Scene.of(
                    simulation.participant(),
                    to,
                    coherent(scope),
                    Qos.bestEffort(),
                    Qos.bestEffort().keepAll());
            scene.publisher.beginCoherentChanges();
            write(scene.writers.get(0), 0, 1);
            write(scene.writers.get(1), 1, 1);
            simulation.advanceMillis(1);
            simulation.stall(to, true);
            range(0, RingLayout.MAX_CAPACITY + 1).forEach(_ -> write(scene.writers.get(0), 0, 1));
            simulation.stall(to, false);
            simulation.advanceMillis(500);
            scene.publisher.endCoherentChanges();
            scene.writeSet(2, 0, 1);
            simulation.advanceMillis(100);

            assertThat(scene.takeTogether().stream().sorted().toList()).hasToString(expected);
        });
    }

    @ParameterizedTest
    @EnumSource(Scope.class)
    void aSetLongerThanTheReaderCanHoldIsDroppedAndStopsNothing(Scope scope) {
        Simulation.run(simulation -> {
            Scene scene = scene(simulation, coherent(scope), KEEP_ALL, KEEP_ALL.maxSamples(2));
            scene.writeSet(1, 0, 0, 0);
            scene.writeSet(2, 0, 0);
            scene.writeSet(3, 0, 0);
            simulation.advanceMillis(100);
            assertThat(scene.takeTogether()).containsExactly(2L, 2L);
            simulation.advanceMillis(100);
            assertThat(scene.takeTogether()).containsExactly(3L, 3L);
            assertThat(scene.readers.get(0).metrics().count(Counter.SAMPLES_REJECTED))
                    .isEqualTo(3);
        });
    }

    @Test
    void aLateJoinerGetsTheSetsThatAreStillWhole() {
        Simulation.run(simulation -> {
            Qos durable = Qos.reliable().transientLocal().keepLast(2);
            Participant from = simulation.participant();
            Participant to = simulation.participant();
            Scene scene = Scene.unread(from, to, coherent(Scope.GROUP), durable);
            scene.writeSet(1, 0, 0, 1);
            scene.writeSet(2, 0, 1);
            simulation.advanceMillis(500);
            scene.subscribe(to, durable);
            simulation.advanceMillis(500);
            assertThat(scene.takeTogether()).containsExactly(2L, 2L);
        });
    }

    @Test
    void aWriterThatLeavesItsPublisherCostsNoLaterSet() {
        Simulation.run(simulation -> {
            Scene scene = scene(simulation, coherent(Scope.GROUP), KEEP_ALL, KEEP_ALL);
            scene.writeSet(1, 0, 1);
            scene.writers.get(1).close();
            scene.writeSet(2, 0);
            simulation.advanceMillis(500);
            assertThat(scene.takeTogether()).containsExactly(1L, 2L, 1L);
        });
    }

    @Test
    void readersShowNothingNewerWhileAnAccessIsOpen() {
        Simulation.run(simulation -> {
            Scene scene = scene(simulation, coherent(Scope.GROUP), KEEP_ALL, Qos.reliable());
            scene.writeSet(1, 0, 1);
            simulation.advanceMillis(1);
            scene.subscriber.beginAccess();
            assertThat(takeAll(scene.readers.get(0))).containsExactly(1L);
            scene.writeSet(2, 0, 1);
            simulation.advanceMillis(1);
            assertThat(takeAll(scene.readers.get(1))).containsExactly(1L);
            scene.subscriber.endAccess();
            assertThat(scene.takeTogether()).containsExactly(2L, 2L);
        });
    }

    @ParameterizedTest
    @CsvSource({"INSTANCE, '[1=0, 1=2, 2=1]'", "TOPIC, '[1=0, 2=1, 1=2]'"})
    void orderedAccessKeepsTheOrderWithinItsScope(Scope scope, String expected) {
        Simulation.run(simulation -> {
            Scene scene = scene(simulation, new Presentation(scope, false, true), KEEP_ALL, KEEP_ALL);
            for (int value = 0; value < 3; value++) {
                write(scene.writers.get(0), 1 + value % 2, value);
            }
            simulation.advanceMillis(1);
            var events = new Events();
            scene.readers.get(0).take(Selector.all(), events, 9);
            assertThat(events.drain()).hasToString(expected);
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aGroupsOrderSurvivesAFaultyNetworkAndIdleWriters(long seed) {
        Simulation.run(seed, simulation -> {
            Scene scene = scene(simulation, new Presentation(Scope.GROUP, false, true), KEEP_ALL, KEEP_ALL);
            simulation.faults(Faults.random(simulation.random()));
            List<Long> expected = new ArrayList<>();
            List<Long> taken = new ArrayList<>();
            for (long value = 0; value < 200; value++) {
                int index = simulation.random().nextInt(3);
                write(scene.writers.get(index), 0, value);
                if (index < 2) {
                    expected.add(value);
                }
                simulation.advanceMillis(simulation.random().nextInt(3));
                taken.addAll(scene.takeInOrder());
            }
            simulation.advanceMillis(20_000);
            taken.addAll(scene.takeInOrder());
            assertThat(taken).isEqualTo(expected);
        });
    }

    /** Reliable sets all arrive. Best-effort ones may not, but none is ever seen in part. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aGroupsSetsStayWholeOnAFaultyNetwork(long seed) {
        Simulation.run(seed, simulation -> {
            Qos qos = seed % 2 == 0 ? KEEP_ALL : Qos.bestEffort().keepAll();
            Scene scene = scene(simulation, coherent(Scope.GROUP), qos, qos);
            simulation.faults(Faults.random(simulation.random()));
            Map<Long, Long> expected = new HashMap<>();
            Map<Long, Long> seen = new HashMap<>();
            for (long value = 0; value <= 100; value++) {
                int[] indices = simulation.random().ints(4, 0, 3).toArray();
                scene.writeSet(value, indices);
                long shown = value;
                Arrays.stream(indices).filter(i -> i < 2).forEach(_ -> expected.merge(shown, 1L, Long::sum));
                simulation.advanceMillis(value < 100 ? simulation.random().nextInt(30) : 20_000);
                Map<Long, Long> sizes = sizes(scene.takeTogether());
                assertThat(expected.entrySet()).containsAll(sizes.entrySet());
                seen.putAll(sizes);
            }
            if (qos.reliability() == Reliability.RELIABLE) {
                assertThat(seen).isEqualTo(expected);
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void aThreadThatRacesTheAgentNeverSeesPartOfASet(Medium medium) {
        ParticipantOptions options = Loopback.options(medium);
        try (var from = Participant.open(options);
                var to = Participant.open(options)) {
            Scene scene =
                    Scene.of(from, to, coherent(Scope.GROUP), KEEP_ALL.maxBlockingTime(Readings.PATIENCE), KEEP_ALL);
            scene.readers.forEach(medium::checkCarries);
            var writing = CompletableFuture.runAsync(
                    () -> range(1, 3000).forEach(value -> scene.writeSet(value, 0, 1, 0, 1)));
            for (int sets = 0; sets < 3000; Thread.onSpinWait()) {
                Map<Long, Long> sizes = sizes(scene.takeTogether());
                assertThat(sizes.values()).allMatch(size -> size == 4);
                sets += sizes.size();
            }
            writing.join();
        }
    }

    private static Map<Long, Long> sizes(List<Long> values) {
        return values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
    }
}
