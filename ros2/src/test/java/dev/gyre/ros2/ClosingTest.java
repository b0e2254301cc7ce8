package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.DutyCycle;
import dev.gyre.Qos;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.std_msgs.msg.Int64;
import dev.gyre.ros2.std_srvs.srv.Trigger;
import dev.gyre.ros2.std_srvs.srv.TriggerRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClosingTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    @ParameterizedTest
    @EnumSource
    void closingEndsEverySpinWhileCallbacksPublish(DutyCycle.Mode mode) throws Exception {
        Ros ros = system.open(mode);
        Node busy = ros.node("busy");
        var publisher = busy.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        var published = new AtomicLong();
        busy.timer(Duration.ofNanos(1), () -> {
            var _ = publisher.write(new Int64());
            published.incrementAndGet();
        });
        var spins = List.of(system.inBackground(ros.executor(busy)::busySpin), system.spin(ros, ros.node("idle")));
        eventually(() -> assertThat(published).hasPositiveValue());

        ros.close();

        for (var spin : spins) {
            spin.awaitEnd();
        }
        assertThat(publisher.isClosed()).isTrue();
        assertThatIllegalStateException().isThrownBy(() -> ros.node("late"));
    }

    @Test
    void aCallbackMayCloseEverything() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("node");
        node.subscription("stop", Int64.TYPE, QosProfiles.LATCHED, (_, _) -> ros.close());
        var _ = node.publisher("stop", Int64.TYPE, QosProfiles.LATCHED).write(new Int64());

        system.spin(ros, node).awaitEnd();
    }

    @Test
    void closingANodeLeavesTheOthersOnItsExecutorRunning() {
        Ros ros = system.open();
        Node leaving = ros.node("leaving");
        var publisher = leaving.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        leaving.timer(Duration.ofMillis(1), () -> {
            // As when another thread closes the node in the middle of a callback.
            leaving.close();
            var _ = publisher.write(new Int64());
        });
        Node staying = ros.node("staying");
        var ticks = new AtomicLong();
        staying.timer(Duration.ofMillis(1), ticks::incrementAndGet);
        system.spin(ros, leaving, staying);
        eventually(() -> assertThat(publisher.isClosed()).isTrue());

        long ticksThen = ticks.get();
        eventually(() -> assertThat(ticks).hasValueGreaterThan(ticksThen + 1));
        assertThat(ros.graph().nodes()).containsExactly("/staying");
        assertThatIllegalStateException().isThrownBy(() -> leaving.publisher("m", Int64.TYPE, QosProfiles.DEFAULT));
    }

    @Test
    void closingCancelsCallsAndGoalsThatWait() {
        Ros ros = system.open();
        Node node = ros.node("node");
        var client = node.client("nobody", Trigger.TYPE);
        var call = client.callAsync(new TriggerRequest(), Qos.INFINITE);
        var goal = node.actionClient("nobody", Fibonacci.TYPE).send(new FibonacciGoal(), _ -> {}, Qos.INFINITE);

        ros.close();

        assertThat(call).isCancelled();
        assertThat(goal.outcome()).isCompletedExceptionally();
        assertThatIllegalStateException().isThrownBy(() -> client.callAsync(new TriggerRequest(), PATIENCE));
    }

    @Test
    void closingTheParticipantUnderneathEndsASpin() throws Exception {
        Ros ros = system.open();
        var spin = system.spin(ros, ros.node("idle"));

        ros.participant().close();

        spin.awaitEnd();
    }

    @Test
    void aParameterStillChangesOnceItsNodeIsClosed() {
        Node node = system.open().node("motor");
        NodeParameter<Long> speed =
                node.parameter("speed", 5, ParameterRules.none().range(0, 10));
        node.close();

        speed.set(7L);

        assertThat(speed.get()).isEqualTo(7);
    }
}
