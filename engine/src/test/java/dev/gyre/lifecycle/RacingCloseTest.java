package dev.gyre.lifecycle;

import static dev.gyre.testing.Readings.PATIENCE;
import static dev.gyre.testing.Readings.TOPIC;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.DutyCycle;
import dev.gyre.GroupQos;
import dev.gyre.Liveliness;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.UdpTransport;
import dev.gyre.WriteResult;
import dev.gyre.internal.metrics.Log;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Closing from any thread, whatever the others are doing. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RacingCloseTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @ParameterizedTest
    @CsvSource({"UDP, SLEEPING", "UDP, APPLICATION", "SHARED_MEMORY, SLEEPING", "SHARED_MEMORY, APPLICATION"})
    void aListenerOrAHandlerMayCloseItsParticipant(Medium medium, DutyCycle.Mode mode) {
        ParticipantOptions options = Loopback.options(medium).dutyCycle(Loopback.dutyCycle(mode));
        for (String caller : List.of("discovery listener", "status listener", "handler")) {
            try (var participant = Participant.open(options)) {
                var reader = reader(participant, KEEP_ALL);
                var writer = writer(participant, KEEP_ALL);
                write(writer, 0, 1);
                assertThat(reader.waitForData(PATIENCE)).isTrue();
                var closed = new CompletableFuture<Void>();
                Runnable close = () -> closed.completeAsync(
                        () -> {
                            participant.close();
                            return null;
                        },
                        Runnable::run);

                switch (caller) {
                    case "discovery listener" -> participant.watch(BuiltinTopic.PUBLICATION, _ -> close.run());
                    case "status listener" -> reader.watch(Status.DataAvailable.class, _ -> close.run());
                    default ->
                        reader.poll(
                                (view, _) -> {
                                    close.run();
                                    assertThat(Readings.checkedValue(view)).isOne();
                                },
                                1);
                }

                assertThat(closed).as(caller).succeedsWithin(PATIENCE);
                assertThat(List.of(writer.isClosed(), reader.isClosed())).containsOnly(true);
                assertThat(participant.metrics().count(Counter.ERRORS)).isZero();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatWaitsForRoomEndsWithTheClose(Medium medium) {
        try (var participant = Participant.open(Loopback.options(medium))) {
            reader(participant, KEEP_ALL.maxSamples(1));
            var writer = writer(participant, KEEP_ALL.maxSamples(1).maxBlockingTime(Duration.ofHours(1)));
            var thread = new CompletableFuture<Thread>();
            var writing = CompletableFuture.runAsync(
                    () -> Readings.range(1, 100_000).forEach(value -> write(writer, 0, value)),
                    task -> thread.complete(Thread.ofPlatform().start(task)));
            Loopback.await(
                    "a write to wait",
                    () -> writer.metrics().count(Counter.SAMPLES_WRITTEN) > 1
                            && thread.join().getState() == Thread.State.TIMED_WAITING);

            participant.close();

            assertThatThrownBy(writing::join).hasRootCauseMessage("The writer is closed");
        }
    }

    @Test
    void theThreadOfASlowReaderMayUseAParticipantThatIsWaitingForIt() {
        ParticipantOptions options = Loopback.options();
        try (var subscriber = Participant.open(options);
                var publisher = Participant.open(options)) {
            var reader = reader(subscriber, KEEP_ALL.maxSamples(1));
            var writer = writer(publisher, KEEP_ALL);
            var other = publisher.reader(publisher.topic("other", Reading.TYPE), KEEP_ALL);
            var waitSet = publisher.waitSet();
            awaitMatch(writer, 1);
            write(writer, 0, 1, 2, 3, 4, 5);

            var closing = CompletableFuture.runAsync(publisher::close, Thread::startVirtualThread);
            assertThat(waitSet.await(PATIENCE)).as("the close ends the wait").isFalse();
            other.close();

            assertThat(take(reader, 5)).isEqualTo(Readings.range(1, 5));
            assertThat(closing).succeedsWithin(PATIENCE);
            assertThat(writer.metrics().count(Counter.SAMPLES_ABANDONED)).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"UDP, SLEEPING", "SHARED_MEMORY, APPLICATION"})
    void aCloseOnTheThreadOfItsOwnFullReaderEndsAndTheLossIsCounted(Medium medium, DutyCycle.Mode mode) {
        try (var participant = Participant.open(Loopback.options(medium).dutyCycle(Loopback.dutyCycle(mode)))) {
            var reader = reader(participant, KEEP_ALL.maxSamples(1));
            var writer = writer(participant, KEEP_ALL.maxSamples(20_000));
            awaitMatch(writer, 1);
            Readings.range(1, 16_000).forEach(value -> write(writer, 0, value));
            assertThat(reader.waitForData(PATIENCE)).isTrue();

            assertThat(reader.poll((_, _) -> writer.close(), 1)).isOne();

            assertThat(writer.metrics().count(Counter.SAMPLES_ABANDONED)).isPositive();
            Loopback.await("each sample to be taken or counted", () -> {
                reader.waitForData(Duration.ofMillis(1));
                while (reader.poll((_, _) -> {}, 1) > 0) {
                    reader.waitForData(Duration.ofMillis(1));
                }
                return reader.metrics().count(Counter.SAMPLES_TAKEN)
                                + reader.metrics().count(Counter.SAMPLES_LOST)
                        == 16_000;
            });
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SOCKET", "IO_URING", "NIO"})
    void anInterruptedVirtualThreadStillDeliversAndSaysFarewell(UdpTransport transport) {
        ParticipantOptions options = Loopback.options(Medium.UDP, transport).leaseDuration(Duration.ofHours(1));
        try (var subscriber = Participant.open(options);
                var publisher = Participant.open(options)) {
            var reader = reader(subscriber, KEEP_ALL);
            var writer = writer(publisher, KEEP_ALL);
            awaitMatch(writer, 1);

            var isStillInterrupted = CompletableFuture.supplyAsync(
                    () -> {
                        Thread.currentThread().interrupt();
                        write(writer, 0, 1);
                        publisher.close();
                        return Thread.interrupted();
                    },
                    Thread::startVirtualThread);

            assertThat(isStillInterrupted.join()).isTrue();
            assertThat(take(reader, 1)).containsExactly(1L);
            Loopback.await(
                    "the farewell",
                    () -> subscriber.discovered(BuiltinTopic.PARTICIPANT).size() == 1);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void closesThatRaceEachOtherAndEveryCallLeakNothing(@TempDir Path directory) {
        try (var child = Holdings.start(Main.class, directory)) {
            assertThat(child.awaitSuccess().errors()).doesNotContain("Exception");
        }
    }

    static final class Main {
        private static final int ROUNDS = Integer.getInteger("gyre.rounds", 40);

        static void main(String[] args) throws InterruptedException {
            Path directory = Path.of(args[0]);
            ParticipantOptions options = Loopback.options().sharedMemoryDirectory(directory);
            for (int round = 0; round < 4; round++) {
                race(options, round);
            }
            Log.warning("Some rounds log what a close abandons, and the first line loads the JDK's logging");
            Holdings before = Holdings.settled();
            for (int round = 0; round < ROUNDS; round++) {
                race(options, round);
            }
            assertThat(directory).isEmptyDirectory();
            before.awaitReturn();
        }

        private static void race(ParticipantOptions options, int round) throws InterruptedException {
            boolean isDriven = round / 2 % 2 == 0;
            Participant participant = Participant.open(options.sharedMemory(round % 2 == 0)
                    .dutyCycle(isDriven ? DutyCycle.application() : DutyCycle.sleeping()));
            Qos qos = Qos.reliable().keepLast(4).liveliness(Liveliness.MANUAL_BY_TOPIC, PATIENCE);
            var topic = participant.topic(TOPIC, Reading.TYPE);
            var publisher = participant.publisher(GroupQos.defaults());
            var writer = publisher.writer(topic, qos);
            var reader = participant.reader(topic, qos);
            Reading sample = reading(0, 1, 5000);
            List<Runnable> calls = List.of(
                    () -> assertThat(writer.write(sample)).isEqualTo(WriteResult.WRITTEN),
                    () -> {
                        writer.register(reading(1, 0, 0));
                        assertThat(writer.unregister(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
                    },
                    () -> {
                        writer.loan(100).close();
                        writer.assertLiveliness();
                        writer.flush();
                    },
                    () -> {
                        reader.waitForData(Duration.ofMillis(1));
                        reader.poll((view, _) -> Readings.checkedValue(view), 4);
                    },
                    () -> reader(participant, Qos.bestEffort()).close());
            var busy = new CountDownLatch(calls.size());
            var over = new CompletableFuture<Void>();
            try (var threads = Executors.newThreadPerTaskExecutor(
                    Thread.ofPlatform().daemon().factory())) {
                var callers = calls.stream()
                        .map(call -> CompletableFuture.runAsync(() -> repeat(call, busy, over), threads))
                        .toList();
                busy.await();
                var together = new Phaser(5);
                var closers = Stream.<Runnable>of(
                                writer::close, reader::close, publisher::close, participant::close, participant::close)
                        .map(close -> CompletableFuture.runAsync(
                                () -> {
                                    together.arriveAndAwaitAdvance();
                                    close.run();
                                },
                                threads))
                        .toList();
                try {
                    closers.forEach(CompletableFuture::join);
                } finally {
                    over.complete(null);
                }
                callers.forEach(CompletableFuture::join);
            }
            assertThat(participant.metrics().count(Counter.ERRORS)).isZero();
        }

        @SuppressWarnings("ThreadPriorityCheck") // There are more callers than cores, and the closers need a turn.
        private static void repeat(Runnable call, CountDownLatch busy, CompletableFuture<Void> over) {
            try {
                call.run();
            } finally {
                busy.countDown();
            }
            try {
                while (!over.isDone()) {
                    call.run();
                    Thread.yield();
                }
            } catch (IllegalStateException e) {
                assertThat(e).hasMessageMatching("The (writer|reader|participant) is closed");
            }
        }
    }
}
