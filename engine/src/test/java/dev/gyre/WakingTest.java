package dev.gyre;

import static dev.gyre.testing.Readings.PATIENCE;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.KernelThreads;
import dev.gyre.internal.transport.TransportKind;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which thread a sample wakes, by the kernel's counts, and that a waiter which has run the duty cycle holds nothing up. */
@Timeout(120)
@EnabledOnOs(OS.LINUX)
class WakingTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final int SAMPLES = 100;

    private final List<Participant> participants = new ArrayList<>();
    private Medium medium;
    private ParticipantOptions options;
    private Participant sender;
    private Participant receiver;
    private KernelThreads receiversAgent;

    @AfterEach
    void close() {
        participants.forEach(Participant::close);
    }

    @ParameterizedTest
    @CsvSource({"UDP,false", "UDP,true", "SHARED_MEMORY,false", "SHARED_MEMORY,true"})
    void aSampleWakesItsWaiterOnceAndNotTheAgent(Medium medium, boolean usesWaitSet) {
        open(medium, DutyCycle.sleeping());
        var waiter = new Waiter("busy", usesWaitSet);
        long agentsBefore = receiversAgent.sleeps();
        long waitersBefore = waiter.kernel.sleeps();

        waiter.feed(SAMPLES);

        // Timers wake both now and then.
        assertThat(receiversAgent.sleeps() - agentsBefore).isLessThan(SAMPLES / 2);
        assertThat(waiter.kernel.sleeps() - waitersBefore).isLessThan(3 * SAMPLES / 2);
        assertThat(waiter.writer.metrics().count(Counter.DOORBELLS_RUNG)).isLessThan(SAMPLES / 2);
    }

    /** One of the wait set's topics comes by UDP, so the waiter sleeps on the socket. */
    @ParameterizedTest
    @CsvSource({"SLEEPING,AUTO", "APPLICATION,AUTO", "SLEEPING,SOCKET"})
    void aWaiterForBothPathsNeedsNoDoorbellWhereIoUringWaitsForFutexes(DutyCycle.Mode mode, UdpTransport transport) {
        options = Loopback.options(Medium.SHARED_MEMORY);
        receiver = open(options.dutyCycle(Loopback.dutyCycle(mode)).transport(transport));
        var near = writer(open(options), "near", Qos.bestEffort());
        var far = writer(open(options.sharedMemory(false)), "far", Qos.bestEffort());
        var readers = Stream.of("near", "far")
                .map(topic -> receiver.reader(receiver.topic(topic, Reading.TYPE), Qos.bestEffort()))
                .toList();
        WaitSet waitSet = receiver.waitSet();
        readers.forEach(reader -> waitSet.attach(reader.condition(Status.DataAvailable.class)));
        var taken = new AtomicLong();
        for (int thread = 0; thread < 3; thread++) {
            long wanted = taken.get() + SAMPLES;
            String name = "both" + thread;
            Thread.ofPlatform().name(name).daemon().start(() -> {
                while (taken.get() < wanted && waitSet.await(Duration.ofDays(1))) {
                    readers.forEach(reader -> reader.poll((_, _) -> taken.incrementAndGet(), 1));
                }
            });
            List.of(near, far).forEach(writer -> awaitMatch(writer, 1));
            Medium.SHARED_MEMORY.checkCarries(near);
            Loopback.await(
                    "the thread", () -> !KernelThreads.named(name).tasks().isEmpty());
            KernelThreads waiter = KernelThreads.named(name);
            for (int i = 0; i < SAMPLES; i++) {
                long before = taken.get();
                Loopback.await("a sleep", waiter::areAsleep);
                write(i % 10 == 5 ? far : near, 0, before);
                Loopback.await("a sample", () -> taken.get() > before);
            }
        }

        long doorbells = near.metrics().count(Counter.DOORBELLS_RUNG);
        assertThat(doorbells < SAMPLES)
                .as("whether %d doorbells are few", doorbells)
                .isEqualTo(transport == UdpTransport.AUTO && waitsForFutexes());
    }

    private static boolean waitsForFutexes() {
        String[] release = System.getProperty("os.version").split("\\D", 3);
        return TransportKind.IO_URING.unavailableReason().isEmpty()
                && 100 * Integer.parseInt(release[0]) + Integer.parseInt(release[1]) >= 607;
    }

    @ParameterizedTest
    @EnumSource
    void aThreadThatWaitsForAnIdleTopicIsNotWokenForABusyOne(Medium medium) {
        open(medium, DutyCycle.sleeping());
        var idle = new Waiter("idle", false);
        idle.feed(2);
        var busy = new Waiter("busy", false);
        long before = idle.kernel.sleeps() + receiversAgent.sleeps();

        busy.feed(SAMPLES);

        assertThat(idle.kernel.sleeps() + receiversAgent.sleeps() - before).isLessThan(SAMPLES / 2);
        idle.feed(1);
    }

    /** Nobody waits on the receiver after the first wait, so only its agent can do all this. */
    @Test
    void aWaiterThatNeverComesBackHoldsNothingUp() {
        open(Medium.UDP, DutyCycle.sleeping());
        var writer = writer(sender, "first", KEEP_ALL.batching(Duration.ofMillis(20)));
        var reader = reader(receiver, "first");
        var otherWriter = writer(sender, "other", KEEP_ALL);
        var otherReader = reader(receiver, "other");
        var replyWriter = writer(receiver, "reply", KEEP_ALL.batching(Duration.ofMillis(100)));
        var replyReader = reader(sender, "reply");
        List.of(writer, otherWriter, replyWriter).forEach(each -> awaitMatch(each, 1));

        write(replyWriter, 0, 3);
        write(writer, 0, 1);
        assertThat(take(reader, 1)).containsExactly(1L);

        assertThat(take(replyReader, 1)).as("a timer has run").containsExactly(3L);
        awaitAcknowledgments(writer);
        write(otherWriter, 0, 2);
        awaitAcknowledgments(otherWriter);
        assertThat(takeAll(otherReader)).containsExactly(2L);
    }

    @ParameterizedTest
    @CsvSource({"SPINNING,false", "SLEEPING,true"})
    void anAgentThatSpinsOrIsPinnedKeepsItsCycle(DutyCycle.Mode mode, boolean isPinned) {
        DutyCycle dutyCycle = Loopback.dutyCycle(mode);
        open(Medium.UDP, isPinned ? dutyCycle.pinnedTo(PinningTest.firstCpu()) : dutyCycle);
        var waiter = new Waiter("parked", false);

        waiter.feed(3);

        Loopback.await("the waiter to park", () -> waiter.thread.getState() == Thread.State.TIMED_WAITING);
    }

    @ParameterizedTest
    @EnumSource
    void aWaitSetIsWokenByAnotherParticipantsReaderToo(Medium medium) {
        open(medium, DutyCycle.sleeping());
        var foreign = reader(open(options), "foreign");
        var writer = writer(sender, "foreign", KEEP_ALL.batching(Duration.ofMillis(50)));
        awaitMatch(writer, 1);
        medium.checkCarries(writer);
        try (WaitSet waitSet = receiver.waitSet()) {
            waitSet.attach(reader(receiver, "own").condition(Status.DataAvailable.class));
            waitSet.attach(foreign.condition(Status.DataAvailable.class));
            CompletableFuture<Boolean> wait = inBackground(() -> waitSet.await(Duration.ofDays(1)));

            write(writer, 0, 1);

            assertThat(wait).succeedsWithin(PATIENCE).isEqualTo(true);
        }
    }

    @ParameterizedTest
    @CsvSource({"UDP,false", "UDP,true", "SHARED_MEMORY,false", "SHARED_MEMORY,true"})
    void closingTheReaderOrItsParticipantEndsTheSleep(Medium medium, boolean closesParticipant) {
        open(medium, DutyCycle.sleeping());
        var waiter = new Waiter("closed", false);
        waiter.feed(2);

        Runnable close = closesParticipant ? receiver::close : waiter.reader::close;
        close.run();

        Loopback.await("the waiter's end", () -> !waiter.thread.isAlive());
    }

    /** Threads of both participants take the cycle, leave it and find it taken, at random moments. */
    @ParameterizedTest
    @EnumSource
    void waitersThatComeAndGoGetEverySampleInOrder(Medium medium) {
        open(medium, DutyCycle.sleeping());
        List<CompletableFuture<Boolean>> ends = IntStream.range(0, 6)
                .mapToObj(i -> exchange(i % 2 == 0 ? sender : receiver, i))
                .toList();

        assertThat(ends).allSatisfy(end -> assertThat(end).succeedsWithin(PATIENCE));
    }

    /** Threads 0 and 1 answer each other, as do 2 and 3. */
    private CompletableFuture<Boolean> exchange(Participant participant, int index) {
        var writer = writer(participant, "from" + index, KEEP_ALL);
        var reader = reader(participant, "from" + (index ^ 1));
        var random = new SplittableRandom(index);
        return inBackground(() -> {
            awaitMatch(writer, 1);
            List<Long> values = new ArrayList<>();
            for (long value = 1; value <= 10 * SAMPLES; value++) {
                write(writer, 0, value);
                LockSupport.parkNanos(random.nextInt(4) == 0 ? random.nextInt(200_000) : 0);
                reader.waitForData(Duration.ofNanos(random.nextInt(50_000)));
                values.addAll(take(reader, 1));
            }
            assertThat(values).isEqualTo(range(1, 10 * SAMPLES));
            return true;
        });
    }

    private void open(Medium over, DutyCycle dutyCycle) {
        medium = over;
        options = Loopback.options(over);
        sender = open(options);
        KernelThreads others = KernelThreads.named("gyre-data");
        receiver = open(options.dutyCycle(dutyCycle));
        receiversAgent = KernelThreads.named("gyre-data").without(others);
    }

    private Participant open(ParticipantOptions chosen) {
        participants.add(Participant.open(chosen));
        return participants.getLast();
    }

    private static DataWriter<Reading, Reading.Builder> writer(Participant participant, String topic, Qos qos) {
        return participant.writer(participant.topic(topic, Reading.TYPE), qos);
    }

    private static DataReader<Reading.View> reader(Participant participant, String topic) {
        return participant.reader(participant.topic(topic, Reading.TYPE), KEEP_ALL);
    }

    private static CompletableFuture<Boolean> inBackground(BooleanSupplier work) {
        return CompletableFuture.supplyAsync(
                work::getAsBoolean, Thread.ofPlatform().daemon()::start);
    }

    /** A thread that takes a topic's samples until its reader is closed. */
    private final class Waiter {
        final DataReader<Reading.View> reader;
        final Thread thread;
        final KernelThreads kernel;
        final DataWriter<Reading, Reading.Builder> writer;
        private final AtomicLong taken = new AtomicLong();

        Waiter(String topic, boolean usesWaitSet) {
            // Acknowledgments would add wake-ups by the time that passes, and so by the machine's load.
            writer = writer(sender, topic, Qos.bestEffort());
            reader = receiver.reader(receiver.topic(topic, Reading.TYPE), Qos.bestEffort());
            awaitMatch(writer, 1);
            medium.checkCarries(writer);
            medium.checkCarries(reader);
            WaitSet waitSet = receiver.waitSet();
            if (usesWaitSet) {
                waitSet.attach(reader.condition(Status.DataAvailable.class));
            }
            KernelThreads others = KernelThreads.named(topic);
            thread = Thread.ofPlatform().name(topic).daemon().start(() -> {
                while (usesWaitSet ? waitSet.await(Duration.ofDays(1)) : reader.waitForData(Duration.ofDays(1))) {
                    reader.poll((_, _) -> taken.incrementAndGet(), SAMPLES);
                }
            });
            write(writer, 0, 0);
            Loopback.await("the first sample", () -> taken.get() == 1);
            kernel = KernelThreads.named(topic).without(others);
        }

        /** Writes each sample when the thread has taken the last and is asleep again. */
        void feed(int samples) {
            for (int i = 0; i < samples; i++) {
                long wanted = taken.get() + 1;
                write(writer, 0, wanted);
                Loopback.await("a sample, and the next sleep", () -> taken.get() == wanted && kernel.areAsleep());
            }
        }
    }
}
