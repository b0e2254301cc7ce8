package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static dev.gyre.ros2.RosSystem.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Simulated time from another participant, on real threads. */
class ClockThreadsTest {
    private static final long SECOND = 1_000_000_000;

    @RegisterExtension
    final RosSystem system = new RosSystem();

    private final DataWriter<Clock, ?> ticks =
            system.open().node("simulator").publisher("/clock", Clock.TYPE, QosProfiles.DEFAULT);

    @ParameterizedTest
    @EnumSource(names = {"SLEEPING", "APPLICATION"})
    void wakesAnExecutorForTimersAndJumpsAndGoesOnWhileACallbackSleeps(DutyCycle.Mode mode) throws Exception {
        Ros ros = system.open(mode);
        Node node = ros.node("node");
        node.parameter("use_sim_time", true);
        BlockingQueue<String> events = new LinkedBlockingQueue<>();
        node.clock().onJump(jump -> events.add(jump.kind() + " to " + jump.afterNs() / SECOND));
        node.timer(Duration.ofSeconds(100), () -> {
            events.add("timer at " + node.now().sec);
            events.add("slept " + node.clock().sleepUntil(150 * SECOND));
        });
        system.spin(ros, node);

        tickUntilHeard(node, 100);
        assertThat(next(events)).isEqualTo("timer at 100");
        tickUntilHeard(node, 150);
        assertThat(next(events)).isEqualTo("slept true");
        tickUntilHeard(node, 3);
        assertThat(next(events)).isEqualTo("BACKWARD to 3");
    }

    @Test
    void followsTheTopicWithNoExecutorAndClosingEndsASleep() throws Exception {
        Ros ros = system.open("-p", "use_sim_time:=true");
        Node node = ros.node("node");
        assertThat(node.clock().waitUntilStarted(Duration.ofMillis(1))).isFalse();
        tickUntilHeard(node, 7);
        assertThat(node.clock().waitUntilStarted(PATIENCE)).isTrue();

        var slept = new CompletableFuture<Boolean>();
        system.inBackground(() -> slept.complete(node.clock().sleep(Duration.ofNanos(1))));
        ros.close();

        assertThat(resultOf(slept)).isFalse();
    }

    @Test
    void aSleepEndsIfTheParticipantIsClosedUnderneath() throws Exception {
        Ros ros = system.open("-p", "use_sim_time:=true");
        NodeClock clock = ros.node("node").clock();
        var slept = new CompletableFuture<Boolean>();
        system.inBackground(() -> slept.complete(clock.sleep(Duration.ofSeconds(1))));

        ros.participant().close();

        assertThat(resultOf(slept)).isFalse();
    }

    private void tickUntilHeard(Node node, long seconds) {
        var tick = new Clock();
        tick.clock = Times.time(seconds * SECOND);
        eventually(() -> {
            var _ = ticks.write(tick);
            assertThat(node.clock().nowNs()).isEqualTo(seconds * SECOND);
        });
    }
}
