package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.DataPath;
import dev.gyre.DutyCycle;
import dev.gyre.internal.testbed.KernelThreads;
import dev.gyre.ros2.std_msgs.msg.Int64;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutorTest {
    private static final Duration TICK = Duration.ofMillis(1);

    @RegisterExtension
    final RosSystem system = new RosSystem();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @EnabledOnOs(OS.LINUX)
    void aMessageWakesTheExecutorsThreadAndNoOther(boolean sharesMemory) {
        int messages = 100;
        RosOptions options = system.options();
        options = options.participant(options.participant().sharedMemory(sharesMemory));
        var publisher = system.open(options).node("talker").publisher("count", Int64.TYPE, QosProfiles.DEFAULT);
        KernelThreads talkersAgent = KernelThreads.named("gyre-data");
        KernelThreads talkersListeners = KernelThreads.named("gyre-listeners");
        Ros ros = system.open(options);
        Node node = ros.node("listener");
        var received = new Semaphore(0);
        node.subscription("count", Int64.TYPE, QosProfiles.DEFAULT, (_, _) -> received.release());
        system.spin(ros, node);
        assertThat(publisher.waitForMatch(1, PATIENCE)).isTrue();
        eventually(() -> assertThat(publisher.paths()).doesNotContainValue(DataPath.PENDING));
        var others = new KernelThreads(Stream.of(
                        KernelThreads.named("gyre-data").without(talkersAgent),
                        KernelThreads.named("gyre-listeners").without(talkersListeners))
                .flatMap(threads -> threads.tasks().stream())
                .toList());

        // A round in which the nodes still discover each other, or the executor is late to sleep, does not count.
        eventually(() -> {
            long before = others.sleeps();
            for (int i = 0; i < messages; i++) {
                LockSupport.parkNanos(TICK.toNanos());
                var _ = publisher.write(new Int64());
                received.acquireUninterruptibly();
            }
            assertThat(others.sleeps() - before).isLessThan(messages / 2);
        });
    }

    @ParameterizedTest
    @EnumSource
    void runsTimersAndSubscriptionsOnItsOwnThread(DutyCycle.Mode mode) throws Exception {
        Ros mirror = system.open();
        Node echo = mirror.node("echo");
        var pongs = echo.publisher("pong", Int64.TYPE, QosProfiles.DEFAULT);
        echo.subscription("ping", Int64.TYPE, QosProfiles.DEFAULT, (ping, _) -> {
            var _ = pongs.write(ping.copyTo(null));
        });
        system.spin(mirror, echo);

        Ros ros = system.open(mode);
        Node node = ros.node("node");
        var timerThread = new CompletableFuture<Thread>();
        var handlerThread = new CompletableFuture<Thread>();
        var pings = node.publisher("ping", Int64.TYPE, QosProfiles.DEFAULT);
        node.timer(TICK, () -> {
            timerThread.complete(Thread.currentThread());
            var _ = pings.write(new Int64());
        });
        NodeExecutor executor = ros.executor(node);
        node.subscription("pong", Int64.TYPE, QosProfiles.DEFAULT, (_, _) -> {
            handlerThread.complete(Thread.currentThread());
            executor.close();
        });

        var spin = system.inBackground(() -> {
            executor.spin();
            assertThat(timerThread).isCompletedWithValue(Thread.currentThread());
            assertThat(handlerThread).isCompletedWithValue(Thread.currentThread());
        });
        spin.awaitEnd();
    }

    @ParameterizedTest
    @EnumSource
    void wakesForCallbacksThatAreAddedWhileItSleeps(DutyCycle.Mode mode) throws Exception {
        Ros ros = system.open(mode);
        Node node = ros.node("node");
        system.spin(ros, node);
        var _ = system.open()
                .node("talker")
                .publisher("n", Int64.TYPE, QosProfiles.LATCHED)
                .write(new Int64());

        var heard = new CompletableFuture<Boolean>();
        node.subscription("n", Int64.TYPE, QosProfiles.LATCHED, (_, _) -> heard.complete(true));
        resultOf(heard);
        var ticked = new CompletableFuture<Boolean>();
        node.timer(TICK, () -> ticked.complete(true));
        resultOf(ticked);
    }

    @Test
    void aLateTimerFiresOnceAndCountsWhatItMissed() throws InterruptedException {
        Ros ros = system.open();
        Node node = ros.node("node");
        var calls = new AtomicInteger();
        Timer timer = node.timer(TICK, calls::incrementAndGet);
        node.timer(Duration.ofHours(1), () -> calls.addAndGet(100));
        NodeExecutor executor = ros.executor(node);

        Thread.sleep(TICK.multipliedBy(10));
        executor.spinOnce();
        assertThat(calls).hasValue(1);
        assertThat(timer.missed()).isGreaterThanOrEqualTo(9);

        timer.close();
        executor.spinOnce(TICK.multipliedBy(5));
        assertThat(calls).hasValue(1);
    }

    @Test
    void whatACallbackThrowsComesOutAndTheNextSampleStillComes() {
        Ros ros = system.open();
        Node node = ros.node("node");
        List<Long> seen = new ArrayList<>();
        node.subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (n, _) -> seen.add(10 / n.data()));
        var publisher = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        assertThat(publisher.waitForMatch(1, PATIENCE)).isTrue();
        NodeExecutor executor = ros.executor(node);
        var number = new Int64();
        var _ = publisher.write(number);
        number.data = 5;
        var _ = publisher.write(number);

        eventually(() -> assertThatThrownBy(executor::spinOnce).isInstanceOf(ArithmeticException.class));
        eventually(() -> {
            executor.spinOnce();
            assertThat(seen).containsExactly(2L);
        });
    }

    @Test
    void aNodeHasOneExecutorAtATime() {
        Ros ros = system.open();
        Node node = ros.node("node");
        var calls = new AtomicInteger();
        node.timer(TICK, calls::incrementAndGet);
        NodeExecutor first = ros.executor(node);

        assertThatIllegalStateException().isThrownBy(() -> ros.executor(node));
        first.close();
        system.spin(ros, node);
        eventually(() -> assertThat(calls).hasPositiveValue());
    }

    @Test
    void anInterruptEndsASpin() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("node");
        var spinner = new CompletableFuture<Thread>();
        Timer timer = node.timer(TICK, () -> spinner.complete(Thread.currentThread()));
        var spin = system.spin(ros, node);
        Thread thread = resultOf(spinner);
        timer.close();

        thread.interrupt();

        spin.awaitEnd();
    }
}
