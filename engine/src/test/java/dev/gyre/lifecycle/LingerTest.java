package dev.gyre.lifecycle;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.GroupQos;
import dev.gyre.Participant;
import dev.gyre.Presentation;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.Status;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How long a close waits for readers, by the simulation's clock. */
class LingerTest {
    private static final Qos RELIABLE = Qos.reliable();

    @Test
    void writersWithADeadReaderShareOneSecondAndCostAnotherNothing() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant publisher = simulation.participant();
            Participant dead = simulation.participant();
            reader(dead, "unheard");
            var reader = reader(simulation.participant(), "heard");
            List<DataWriter<Reading, ?>> writers = IntStream.rangeClosed(0, 5)
                    .<DataWriter<Reading, ?>>mapToObj(
                            i -> publisher.writer(publisher.topic(i < 5 ? "unheard" : "heard", Reading.TYPE), RELIABLE))
                    .toList();
            writers.forEach(writer -> awaitMatch(writer, 1));
            simulation.stall(dead, true);
            simulation.cutOff(publisher, true);
            writers.forEach(writer -> write(writer, 7, 1));
            simulation.cutOff(publisher, false);

            // The first try of the disposal is lost too, so the last writer needs both halves of the time.
            long startNs = simulation.nowNs();
            simulation.drop(_ -> since(simulation, startNs).toMillis() / 10 == 50);
            publisher.close();

            assertThat(since(simulation, startNs)).isBetween(Duration.ofMillis(1000), Duration.ofMillis(1001));
            assertThat(events(reader)).containsExactly("7=1", "7:DISPOSED");
        });
    }

    @Test
    void aCloseWaitsNoLongerThanItsReadersNeed() {
        Pair.run(RELIABLE, RELIABLE, pair -> {
            write(pair.writer(), 7, 1);
            long startNs = pair.simulation().nowNs();

            pair.publisher().close();

            assertThat(since(pair.simulation(), startNs)).isLessThan(Duration.ofMillis(20));
            assertThat(pair.events()).containsExactly("7=1", "7:DISPOSED");
        });
    }

    @Test
    void aCloseWaitsForAsLongAsASlowReaderTakes() {
        Qos all = RELIABLE.keepAll();
        Pair.run(all, all.maxSamples(2), pair -> {
            write(pair.writer(), 7, LongStream.rangeClosed(1, 12).toArray());
            List<Long> taken = new ArrayList<>();
            long startNs = pair.simulation().nowNs();
            // The close runs the simulation, and only what the simulation calls can take meanwhile.
            var metronome = pair.subscriber()
                    .writer(
                            pair.subscriber().topic("metronome", Reading.TYPE),
                            RELIABLE.deadline(Duration.ofMillis(400)));
            metronome.watch(
                    Status.DeadlineMissed.class, _ -> pair.reader().poll((view, _) -> taken.add(view.value()), 1));
            write(metronome, 0, 0);

            pair.writer().close();

            assertThat(since(pair.simulation(), startNs)).isBetween(Duration.ofSeconds(4), Duration.ofMillis(4200));
            taken.addAll(Readings.takeAll(pair.reader()));
            assertThat(taken).isEqualTo(Readings.range(1, 12));
            assertThat(pair.writer().metrics().count(Counter.SAMPLES_ABANDONED)).isZero();
        });
    }

    @Test
    void writesDuringACloseAreRefusedAndDoNotProlongIt() {
        Pair.run(RELIABLE.keepLast(1000), RELIABLE.keepAll().maxSamples(1), pair -> {
            Readings.reader(pair.subscriber(), RELIABLE);
            awaitMatch(pair.writer(), 2);
            pair.send(7, 1, 2, 3);
            List<Throwable> thrown = new ArrayList<>();
            tick(pair.subscriber(), () -> thrown.add(catchThrowable(() -> write(pair.writer(), 7, 4))));
            long startNs = pair.simulation().nowNs();

            pair.writer().close();

            assertThat(since(pair.simulation(), startNs)).isLessThan(Duration.ofSeconds(2));
            assertThat(thrown).isNotEmpty().allSatisfy(e -> assertThat(e).hasMessage("The writer is closed"));
        });
    }

    @Test
    void theSetsOfAWritersGroupDoNotProlongItsClose() {
        Simulation.run(simulation -> {
            Participant sender = simulation.participant();
            Participant receiver = simulation.participant();
            var publisher = sender.publisher(
                    GroupQos.defaults().presentation(new Presentation(Presentation.Scope.GROUP, true, false)));
            var closing = publisher.writer(sender.topic(Readings.TOPIC, Reading.TYPE), RELIABLE.keepAll());
            var busy = publisher.writer(sender.topic("busy", Reading.TYPE), RELIABLE);
            Readings.reader(receiver, RELIABLE.keepAll().maxSamples(1));
            Readings.reader(receiver, RELIABLE);
            awaitMatch(closing, 2);
            write(closing, 7, 1, 2, 3);
            tick(receiver, () -> {
                publisher.beginCoherentChanges();
                write(busy, 7, 1);
                publisher.endCoherentChanges();
            });
            long startNs = simulation.nowNs();

            closing.close();

            assertThat(since(simulation, startNs)).isLessThan(Duration.ofSeconds(2));
        });
    }

    @Test
    void whatACloseAbandonsIsLoggedAndCountedAtTheReader() {
        Qos all = RELIABLE.keepAll().maxSamples(20_000);
        Pair.run(all, all.maxSamples(10), pair -> {
            write(pair.writer(), 7, LongStream.rangeClosed(1, 16_000).toArray());
            try (var log = new LogCapture()) {
                pair.writer().close();

                long abandoned = pair.writer().metrics().count(Counter.SAMPLES_ABANDONED);
                assertThat(abandoned).isGreaterThanOrEqualTo(15_990);
                assertThat(log.containing("closed and abandoned " + abandoned + " samples"))
                        .hasSize(1);
            }
            List<Long> taken = Readings.take(pair.reader(), 16_000);
            assertThat(taken).hasSizeLessThan(16_000).isEqualTo(Readings.range(1, taken.size()));
            assertThat(pair.count(Counter.SAMPLES_LOST)).isEqualTo(16_000 - taken.size());
        });
    }

    @ParameterizedTest
    @EnumSource
    void aReaderWhoseDataSocketIsFullStillCountsTheEndOfTheStream(Reliability reliability) {
        Qos qos = RELIABLE.reliability(reliability).keepLast(100);
        Pair.runOver(Medium.UDP, qos, qos, pair -> {
            pair.send(7, 1, 2);
            pair.advance(20);
            int dataPort = new PortMapping(0).dataPort(0);
            pair.simulation().drop(datagram -> datagram.destination().port() == dataPort);
            pair.send(7, 3, 4, 5);
            pair.writer().close();
            pair.advance(500);

            assertThat(Readings.takeAll(pair.reader())).containsExactly(1L, 2L);
            assertThat(pair.count(Counter.SAMPLES_LOST)).isEqualTo(3);
        });
    }

    private static DataReader<Reading.View> reader(Participant participant, String topic) {
        return participant.reader(participant.topic(topic, Reading.TYPE), RELIABLE);
    }

    /** Runs a task ten times a second, for ten seconds. */
    private static void tick(Participant participant, Runnable task) {
        var metronome = participant.writer(
                participant.topic("metronome", Reading.TYPE), RELIABLE.deadline(Duration.ofMillis(100)));
        metronome.watch(Status.DeadlineMissed.class, missed -> {
            if (missed.total() <= 100) {
                task.run();
            }
        });
        write(metronome, 0, 0);
    }

    private static Duration since(Simulation simulation, long startNs) {
        return Duration.ofNanos(simulation.nowNs() - startNs);
    }
}
