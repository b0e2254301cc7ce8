package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static dev.gyre.ros2.RosSystem.resultOf;
import static dev.gyre.ros2.TestRosTest.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.DutyCycle;
import dev.gyre.Sample;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.example_interfaces.action.FibonacciResult;
import dev.gyre.ros2.std_msgs.msg.Int64;
import dev.gyre.ros2.std_srvs.srv.Trigger;
import dev.gyre.ros2.std_srvs.srv.TriggerRequest;
import dev.gyre.ros2.std_srvs.srv.TriggerResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class CallbackGroupsTest {
    private static final Duration TICK = Duration.ofMillis(1);

    @RegisterExtension
    final RosSystem system = new RosSystem();

    @ParameterizedTest
    @EnumSource(names = {"SLEEPING", "APPLICATION"})
    void aCallbackCanWaitForAnotherGroupEvenOneMadeDuringTheSpin(DutyCycle.Mode mode) throws Exception {
        Ros ros = system.open(mode);
        Node node = ros.node("node");
        var client = node.client("go", Trigger.TYPE);
        var isCalling = new CompletableFuture<Boolean>();
        var answered = new CompletableFuture<TriggerResponse>();
        node.timer(TICK, () -> {
            if (isCalling.complete(true)) {
                answered.complete(
                        client.callAsync(new TriggerRequest(), PATIENCE).join());
            }
        });
        system.inBackground(ros.multiThreadedExecutor(node)::spin);

        resultOf(isCalling);
        node.callbackGroup().service("go", Trigger.TYPE, _ -> new TriggerResponse());

        resultOf(answered);
    }

    @Test
    void theCallbacksOfOneGroupNeverOverlap() {
        Ros ros = system.open();
        Node node = ros.node("node");
        CallbackGroup group = node.callbackGroup();
        var inside = new AtomicInteger();
        var calls = new AtomicInteger();
        for (int i = 0; i < 3; i++) {
            group.timer(TICK, () -> {
                assertThat(inside.incrementAndGet()).isOne();
                LockSupport.parkNanos(TICK.toNanos());
                inside.decrementAndGet();
                calls.incrementAndGet();
            });
        }
        system.inBackground(ros.multiThreadedExecutor(node)::spin);

        eventually(() -> assertThat(calls).hasValueGreaterThan(30));
    }

    @Test
    void aReentrantGroupRunsOneHandlerSeveralTimesAtOnceUpToItsLimit() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("node");
        BlockingQueue<Long> begun = new LinkedBlockingQueue<>();
        var mayEnd = new Semaphore(0);
        var inside = new AtomicInteger();
        node.reentrantGroup(3).subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (n, _) -> {
            assertThat(inside.incrementAndGet()).isLessThanOrEqualTo(3);
            long value = n.data();
            begun.add(value);
            mayEnd.acquireUninterruptibly();
            assertThat(n.data()).isEqualTo(value);
            inside.decrementAndGet();
        });
        var publisher = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        for (int i = 1; i <= 5; i++) {
            var _ = publisher.write(number(i));
        }
        system.inBackground(ros.multiThreadedExecutor(node)::spin);

        assertThat(List.of(next(begun), next(begun), next(begun))).containsExactlyInAnyOrder(1L, 2L, 3L);
        mayEnd.release();
        assertThat(next(begun)).isEqualTo(4);
        mayEnd.release(4);
        assertThat(next(begun)).isEqualTo(5);
    }

    @Test
    void aReentrantServiceAnswersSeveralRequestsAtOnce() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("node");
        var together = new Phaser(3);
        node.reentrantGroup(3).service("go", Trigger.TYPE, _ -> {
            together.arriveAndAwaitAdvance();
            return new TriggerResponse();
        });
        system.inBackground(ros.multiThreadedExecutor(node)::spin);
        var client = node.client("go", Trigger.TYPE);

        resultOf(CompletableFuture.allOf(Stream.generate(() -> client.callAsync(new TriggerRequest(), PATIENCE))
                .limit(3)
                .toArray(CompletableFuture<?>[]::new)));
    }

    @Test
    void goalsThatTakeAllOfAGroupsThreadsCanStillBeCanceled() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("node");
        node.reentrantGroup(2).actionServer("count", Fibonacci.TYPE, goal -> {
            while (!goal.isCanceling() && node.clock().sleep(TICK)) {}
            goal.cancel(new FibonacciResult());
        });
        system.inBackground(ros.multiThreadedExecutor(node)::spin);
        var client = node.actionClient("count", Fibonacci.TYPE);
        var goals = Stream.generate(() -> client.send(new FibonacciGoal(), _ -> {}, PATIENCE))
                .limit(2)
                .toList();
        for (var goal : goals) {
            assertThat(resultOf(goal.accepted())).isTrue();
        }

        for (var goal : goals) {
            assertThat(resultOf(goal.cancel(PATIENCE))).isTrue();
            assertThat(resultOf(goal.outcome()).state()).isEqualTo(GoalOutcome.State.CANCELED);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whatACallbackThrowsEndsTheSpinWhichCanBeCalledAgain(int maxAtOnce) {
        Ros ros = system.open();
        Node node = ros.node("node");
        NodeExecutor executor = ros.multiThreadedExecutor(node);
        node.reentrantGroup(maxAtOnce).subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (n, _) -> {
            if (10 / n.data() == 2) {
                executor.close();
            }
        });
        var publisher = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);

        var _ = publisher.write(number(0));
        assertThatThrownBy(executor::spin).isInstanceOf(ArithmeticException.class);
        var _ = publisher.write(number(5));
        executor.spin();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReentrantGroupStartsNoneOfItsBacklogOnceTheSpinIsOver(boolean isService) {
        Ros ros = system.open();
        Node node = ros.node("node");
        NodeExecutor executor = ros.multiThreadedExecutor(node);
        var together = new Phaser(2);
        var calls = new AtomicInteger();
        Runnable work = () -> {
            if (calls.incrementAndGet() <= 2) {
                together.arriveAndAwaitAdvance();
                executor.close();
            }
        };
        CallbackGroup group = node.reentrantGroup(2);
        group.subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (_, _) -> work.run());
        group.service("go", Trigger.TYPE, _ -> {
            work.run();
            return new TriggerResponse();
        });
        var publisher = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        var client = node.client("go", Trigger.TYPE);
        assertThat(client.waitForService(PATIENCE)).isTrue();
        for (int i = 0; i < 6; i++) {
            var _ = isService ? client.callAsync(new TriggerRequest(), PATIENCE) : publisher.write(number(i));
        }

        executor.spin();

        assertThat(calls).hasValue(2);
    }

    @Test
    void anInterruptReachesTheCallbacksAndTheSpinWaitsForThem() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("node");
        var worker = new CompletableFuture<Thread>();
        node.timer(TICK, () -> {
            worker.complete(Thread.currentThread());
            node.clock().sleep(Duration.ofHours(1));
        });
        var spinner = Thread.ofPlatform().start(ros.multiThreadedExecutor(node)::spin);
        resultOf(worker);

        spinner.interrupt();

        assertThat(spinner.join(PATIENCE)).isTrue();
        assertThat(resultOf(worker).isAlive()).isFalse();
    }

    @Test
    void aClosedNodesThreadsEndAndTheOthersGoOn() throws Exception {
        Ros ros = system.open();
        Node closing = ros.node("closing");
        Node staying = ros.node("staying");
        var worker = new CompletableFuture<Thread>();
        closing.reentrantGroup(2).timer(TICK, () -> worker.complete(Thread.currentThread()));
        system.inBackground(ros.multiThreadedExecutor(closing, staying)::spin);
        resultOf(worker);

        closing.close();

        assertThat(resultOf(worker).join(PATIENCE)).isTrue();
        var ticked = new CompletableFuture<Boolean>();
        staying.timer(TICK, () -> ticked.complete(true));
        resultOf(ticked);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aHandlerKeepsTheSamplesThatItChooses(int maxAtOnce) {
        Ros ros = system.open();
        Node node = ros.node("node");
        List<Sample<Int64.View>> kept = new ArrayList<>();
        node.reentrantGroup(maxAtOnce).subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (n, _, shown) -> {
            if (n.data() % 400 == 0) {
                kept.add(shown.retain());
            }
        });
        var publisher = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        NodeExecutor executor = ros.executor(node);

        for (int i = 0; i < 1000; i++) {
            var _ = publisher.write(number(i));
            executor.spinOnce();
        }

        assertThat(kept).extracting(sample -> sample.view().data()).containsExactly(0L, 400L, 800L);
        kept.forEach(Sample::close);
    }
}
