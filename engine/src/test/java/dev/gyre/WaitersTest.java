package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.testing.ChildJvm;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Readings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Waits on real threads: they sleep without polling, and work with interrupts and virtual threads. */
@Timeout(120)
class WaitersTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @ParameterizedTest
    @EnumSource(names = {"SLEEPING", "APPLICATION"})
    void anyNumberOfWaitersSleepUntilTheyAreWoken(DutyCycle.Mode mode) throws InterruptedException {
        try (var participant = Participant.open(Loopback.options().dutyCycle(Loopback.dutyCycle(mode)));
                var waitSet = participant.waitSet()) {
            GuardCondition go = participant.guardCondition();
            waitSet.attach(go);
            var woken = new AtomicInteger();
            List<Thread> waiters = IntStream.range(0, 12)
                    .mapToObj(_ ->
                            Thread.ofPlatform().start(() -> woken.addAndGet(waitSet.await(Readings.PATIENCE) ? 1 : 0)))
                    .toList();
            Thread.sleep(500);

            // A waiter that looked every 5 ms would park 100 times.
            assertThat(waiters.stream()
                            .mapToLong(waiter ->
                                    THREADS.getThreadInfo(waiter.threadId()).getWaitedCount())
                            .max())
                    .hasValue(1);
            go.set(true);
            for (Thread waiter : waiters) {
                assertThat(waiter.join(Duration.ofSeconds(5))).isTrue();
            }
            assertThat(woken).hasValue(12);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "UDP,SLEEPING,false",
        "UDP,SLEEPING,true",
        "UDP,APPLICATION,false",
        "UDP,APPLICATION,true",
        "SHARED_MEMORY,SLEEPING,false",
        "SHARED_MEMORY,SLEEPING,true",
        "SHARED_MEMORY,APPLICATION,false",
        "SHARED_MEMORY,APPLICATION,true"
    })
    void anInterruptEndsAWaitAndAnotherWaiterStillGetsItsSample(Medium medium, DutyCycle.Mode mode, boolean isVirtual)
            throws InterruptedException {
        ParticipantOptions options = Loopback.options(medium);
        try (var sender = Participant.open(options);
                var receiver = Participant.open(options.dutyCycle(Loopback.dutyCycle(mode)))) {
            var writer = writer(sender, Qos.reliable().autodispose(false));
            var reader = reader(receiver, Qos.reliable());
            List<String> ends = new CopyOnWriteArrayList<>();
            Runnable wait = () -> ends.add(reader.waitForData(Readings.PATIENCE) + " "
                    + Thread.currentThread().isInterrupted());
            Thread.Builder threads = isVirtual ? Thread.ofVirtual() : Thread.ofPlatform();
            Thread first = threads.start(wait);
            awaitMatch(writer, 1);
            Thread second = threads.start(wait);
            Thread.sleep(50);

            first.interrupt();
            assertThat(first.join(Duration.ofSeconds(5))).isTrue();
            write(writer, 0, 1);
            assertThat(second.join(Duration.ofSeconds(5))).isTrue();
            assertThat(ends).containsExactly("false true", "true false");
            reader.close();
        }
    }

    @Test
    void aLoopWhoseWaitsAllEndAtOnceStillRunsTheApplicationsDutyCycle() {
        ParticipantOptions options = Loopback.options(Medium.UDP);
        try (var sender = Participant.open(options);
                var receiver = Participant.open(options.dutyCycle(DutyCycle.application()));
                var waitSet = receiver.waitSet()) {
            GuardCondition isBusy = receiver.guardCondition();
            isBusy.set(true);
            waitSet.attach(isBusy);
            var reader = reader(receiver, Qos.reliable());
            var writer = writer(sender, Qos.reliable());

            Loopback.await(
                    "the reader's answer",
                    () -> waitSet.await(Readings.PATIENCE) && writer.waitForMatch(1, Duration.ZERO));
            reader.close();
        }
    }

    @Test
    void virtualThreadsShareOneCarrierThroughGuardsAndWaits() throws IOException {
        assertThat(ChildJvm.run(OneCarrier.class, ChildJvm.GYRES_OPTIONS, "-Djdk.virtualThreadScheduler.maxPoolSize=1"))
                .contains("guard: true, still interrupted: true", "wait: true");
    }

    static final class OneCarrier {
        private OneCarrier() {}

        public static void main(String[] args) throws InterruptedException {
            var guard = new Guard();
            var isInterrupted = new AtomicBoolean();
            guard.acquire();
            Thread contender = Thread.ofVirtual().start(() -> {
                Thread.currentThread().interrupt();
                guard.acquire();
                isInterrupted.set(Thread.interrupted());
            });
            Thread.sleep(100);
            Thread.ofVirtual().start(guard::release);
            System.out.println(
                    "guard: " + contender.join(Duration.ofSeconds(10)) + ", still interrupted: " + isInterrupted);

            var participant = Participant.open(Loopback.options().dutyCycle(DutyCycle.application()));
            var reader = reader(participant, Qos.reliable());
            var writer = writer(participant, Qos.reliable());
            Thread waiter = Thread.ofVirtual().start(() -> take(reader, 1));
            Thread.sleep(100);
            Thread.ofVirtual().start(() -> write(writer, 0, 1));
            System.out.println("wait: " + waiter.join(Duration.ofSeconds(10)));
        }
    }
}
