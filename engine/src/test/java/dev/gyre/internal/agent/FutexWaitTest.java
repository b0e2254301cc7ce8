package dev.gyre.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.file.SharedDirectory;
import dev.gyre.internal.shm.file.WakeupFile;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every way in which a sleep on a futex ends, and the file that the futexes lie in. No agent runs here. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FutexWaitTest {
    private static final Guid READER = new Guid(1, 0).participant();
    private static final Guid WRITER = new Guid(2, 0).participant();
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @TempDir
    private Path directory;

    private final Failure failure = new Failure();
    private ParticipantOptions options;
    private WakeupFile readers;
    private WakeupFile writers;
    private Wakeups.Remote remote;
    private Waiting waiting;

    @BeforeEach
    void open() {
        options = Loopback.options(Medium.SHARED_MEMORY).sharedMemoryDirectory(directory);
        readers = WakeupFile.create(options, READER).orElseThrow();
        writers = WakeupFile.create(options, WRITER).orElseThrow();
        remote = writers.open(READER);
        waiting = new Waiting(failure, readers);
    }

    @AfterEach
    void close() throws IOException {
        if (remote != null) {
            remote.close();
            readers.close();
            writers.close();
            assertThat(directory).isEmptyDirectory();
            assertThat(mappings()).isZero();
        }
    }

    @Test
    void aWriterWakesTheThreadThatAskedAndNoOther() {
        Waiter first = new Waiter().asleep();
        Waiter second = new Waiter().asleep();

        second.write();

        assertThat(second.end).succeedsWithin(PATIENCE).isEqualTo(true);
        first.write();
        assertThat(first.end).succeedsWithin(PATIENCE).isEqualTo(true);
        assertThat(first.asks).hasValue(1);
    }

    @Test
    void aSignalAnInterruptAFailureAndTheTimeEachEndTheSleep() {
        Waiter signalled = new Waiter().asleep();
        signalled.hasSample = true;
        signalled.signal.raise();
        assertThat(signalled.end).succeedsWithin(PATIENCE).isEqualTo(true);

        Waiter interrupted = new Waiter().asleep();
        interrupted.thread.interrupt();
        assertThat(interrupted.end).succeedsWithin(PATIENCE).isEqualTo(false);

        var timed = new Waiter();
        assertThat(waiting.await(timed, () -> false, 20_000_000)).isFalse();
        assertThat(timed.asks).hasValue(1);

        Waiter failed = new Waiter().asleep();
        failure.report(new LinkageError("expected by the test"), new Counters());
        assertThat(failed.end)
                .failsWithin(PATIENCE)
                .withThrowableOfType(ExecutionException.class)
                .withCauseInstanceOf(GyreException.class);
    }

    @Test
    void aThreadThatSleepsOnAsTheFileClosesStillHearsItsSignal() {
        Waiter waiter = new Waiter().asleep();

        readers.close();
        waiter.hasSample = true;
        waiter.signal.raise();

        assertThat(waiter.end).succeedsWithin(PATIENCE).isEqualTo(true);
        assertThat(readers.news()).isZero();
    }

    @Test
    void virtualThreadsAndThoseThatFindNoFutexFreeAskForTheAgent() {
        Waiter virtual = new Waiter().asleep(Thread.ofVirtual());
        List<Waiter> waiters = Stream.generate(() -> new Waiter().asleep())
                .limit(WakeupFile.FUTEXES) // One is kept for the runner.
                .toList();

        assertThat(virtual.requests).hasValue(Wakeups.AGENT);
        assertThat(waiters.stream().map(waiter -> waiter.requests.get()))
                .doesNotHaveDuplicates()
                .doesNotContain(Wakeups.NEWS, Wakeups.RUNNER)
                .endsWith(Wakeups.AGENT);
        Stream.concat(Stream.of(virtual), waiters.stream()).forEach(waiter -> {
            waiter.thread.interrupt();
            assertThat(waiter.end).succeedsWithin(PATIENCE).isEqualTo(false);
        });
    }

    @Test
    void newsIsCountedOnlyWhenItIsAskedFor() {
        remote.wake(Wakeups.THREADS | Wakeups.AGENT);
        assertThat(readers.news()).isZero();

        remote.wake(Wakeups.NEWS);
        remote.wake(Wakeups.NEWS | 1);
        assertThat(readers.news()).isEqualTo(2);
        assertThat(writers.news()).isZero();
    }

    @Test
    void writersShareOneMappingOfAPeerAndKeepNoDescriptor() throws IOException {
        Wakeups.Remote second = writers.open(READER);
        assertThat(mappings()).as("two own, and the peer's").isEqualTo(3);
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            assertThat(descriptors.filter(this::leadsToReadersFile)).hasSize(1);
        }

        second.close();
        remote.wake(Wakeups.NEWS);
        assertThat(readers.news()).isOne();
    }

    @Test
    void aFileThatIsMissingOrShortIsNotOpened() throws IOException {
        var stranger = new Guid(3, 0).participant();
        assertThat(writers.open(stranger)).isNull();

        Files.write(fileOf(stranger), new byte[100]);
        assertThat(writers.open(stranger)).isNull();

        SharedDirectory.open(options).sweep();
        assertThat(fileOf(stranger)).as("nobody has it locked").doesNotExist();
        assertThat(Files.getPosixFilePermissions(fileOf(READER)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void shorteningTheFileHarmsNeitherTheWriterNorTheThreadThatSleeps() throws IOException {
        Waiter waiter = new Waiter().asleep();
        Files.write(fileOf(READER), new byte[0]);

        remote.wake(Wakeups.NEWS | Wakeups.THREADS);
        waiter.hasSample = true;
        waiter.signal.raise();
        assertThat(waiter.end).succeedsWithin(PATIENCE).isEqualTo(true);

        Files.write(fileOf(READER), new byte[0]);
        Waiter next = new Waiter().asleep();
        next.write();
        assertThat(next.end).succeedsWithin(PATIENCE).isEqualTo(true);
    }

    private Path fileOf(Guid participant) {
        return directory.resolve("gyre-%016x%016x.wake".formatted(participant.high(), participant.low()));
    }

    private boolean leadsToReadersFile(Path descriptor) {
        try {
            return Files.isSameFile(descriptor, fileOf(READER));
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private long mappings() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains(directory.toString()))
                .count();
    }

    /** A thread that waits for a ring. */
    private final class Waiter implements Awaitable {
        final Signal signal = new Signal();
        final AtomicInteger requests = new AtomicInteger();
        final AtomicInteger asks = new AtomicInteger();
        final CompletableFuture<Boolean> end = new CompletableFuture<>();
        volatile boolean hasSample;
        volatile Thread thread;

        Waiter asleep() {
            return asleep(Thread.ofPlatform().daemon());
        }

        Waiter asleep(Thread.Builder threads) {
            var _ = end.completeAsync(
                    () -> waiting.await(this, () -> hasSample, Long.MAX_VALUE), wait -> thread = threads.start(wait));
            Loopback.await("the sleep", () -> end.isDone() || (requests.get() != 0 && isSleeping()));
            return this;
        }

        void write() {
            hasSample = true;
            remote.wake(requests.getAndSet(0));
        }

        @Override
        public Signal signal() {
            return signal;
        }

        @Override
        public Wakeups wakeups() {
            return readers;
        }

        @Override
        public void askToWake(int bits) {
            asks.incrementAndGet();
            requests.getAndUpdate(old -> old | bits);
        }

        private boolean isSleeping() {
            return Arrays.stream(thread.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().endsWith(".Futex")
                            || frame.getMethodName().equals("parkNanos"));
        }
    }
}
