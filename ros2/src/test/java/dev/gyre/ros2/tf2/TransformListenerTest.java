package dev.gyre.ros2.tf2;

import static dev.gyre.ros2.tf2.TransformBuffer.LATEST;
import static dev.gyre.ros2.tf2.TransformBufferTest.atX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.TransformStamped;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import dev.gyre.ros2.testing.TestRos;
import dev.gyre.ros2.tf2_msgs.msg.TFMessage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransformListenerTest {
    private static final long S = 1_000_000_000;

    private final TestRos ros = TestRos.open("--ros-args", "--disable-stdout-logs");
    private final Node robot = ros.node("robot");
    private final TransformBroadcaster broadcaster = TransformBroadcaster.open(robot);
    private final RigidTransform result = new RigidTransform();

    @AfterEach
    void close() {
        ros.close();
    }

    @Test
    void aLateListenerGetsTheLastStaticTransformOfEachChild() throws TransformException {
        var mounts = StaticTransformBroadcaster.open(robot);
        TransformStamped reused = message("base", "laser", 0, 1);
        mounts.send(reused);
        reused.childFrameId = "camera";
        mounts.send(reused);
        mounts.send("base", "/camera", atX(5));
        assertThatIllegalArgumentException().isThrownBy(() -> mounts.send("laser", "base", atX(1)));
        StaticTransformBroadcaster.open(robot).send("camera", "lens", atX(2));

        TransformListener listener = listener();

        assertThat(listener.buffer().lookup("laser", "lens", S, result).x()).isEqualTo(6);
        assertThat(listener.refused()).isZero();
    }

    @Test
    void aWaitEndsWhenTheTransformComesOrTheClockHasRun() {
        TransformListener listener = listener();
        robot.timer(
                Duration.ofMillis(100),
                () -> broadcaster.send("odom", "base", robot.clock().nowNs(), atX(1)));
        long startNs = robot.clock().nowNs();

        assertThat(listener.waitFor("odom", "base", startNs + S / 4, Duration.ofSeconds(5)))
                .isTrue();
        assertThat(ros.now()).isEqualTo(TestRos.START.plusMillis(300));
        assertThat(listener.waitFor("base", startNs + S / 2, "base", startNs + S / 4, "odom", Duration.ofSeconds(5)))
                .isTrue();
        assertThat(listener.waitFor("map", "base", LATEST, Duration.ofSeconds(2)))
                .isFalse();
        assertThat(ros.now()).isEqualTo(TestRos.START.plusMillis(2500));

        robot.timer(Duration.ofSeconds(1), listener::close);
        assertThat(listener.waitFor("map", "base", LATEST, Duration.ofMinutes(1)))
                .isFalse();
        assertThat(ros.now()).isEqualTo(TestRos.START.plusMillis(3500));
    }

    @Test
    void aJumpBackClearsAllButStaticLinksAndIgnoresStragglers() throws TransformException {
        TransformListener listener = listener("--ros-args", "-p", "use_sim_time:=true");
        StaticTransformBroadcaster.open(robot).send("base", "laser", atX(1));
        setClock(105 * S);
        send(105 * S, 50);

        setClock(100 * S);
        assertThat(listener.buffer().links()).map(FrameLink::child).containsExactly("laser");
        send(105 * S + 1, 50);
        send(100 * S, 2);

        assertThat(listener.buffer().lookup("odom", "laser", LATEST, result).x())
                .isEqualTo(3);
        setClock(103 * S);
        send(105 * S, 7);
        assertThat(listener.buffer().lookup("odom", "laser", LATEST, result).x())
                .isEqualTo(8);
    }

    @Test
    void oneStampFarInTheFutureDoesNotBlockALink() throws TransformException {
        TransformListener listener = listener();
        long nowNs = robot.clock().nowNs();
        send(nowNs + 3600 * S, 50);
        send(nowNs, 1);
        send(nowNs - 3600 * S, 50);

        assertThat(listener.buffer().lookup("odom", "base", LATEST, result).x()).isEqualTo(1);
        assertThat(listener.refused()).isEqualTo(1);
    }

    @Test
    void aBadTransformIsCountedAndLoggedOnceAndSparesItsNeighbours() {
        TransformListener listener = listener();
        List<Log> log = ros.record("/rosout", Log.TYPE);
        var message = new TFMessage();
        message.transforms = List.of(message("odom", "b\033ad", S, 1), message("odom", "gööd", S, 1));
        message.transforms.getFirst().transform.rotation.w = 0;

        assertThatIllegalArgumentException().isThrownBy(() -> broadcaster.send(message.transforms));
        ros.publish("/tf", TFMessage.TYPE, message);
        ros.publish("/tf", TFMessage.TYPE, message);

        assertThat(listener.buffer().links()).map(FrameLink::child).containsExactly("gööd");
        assertThat(listener.refused()).isEqualTo(2);
        assertThat(log)
                .map(line -> line.msg)
                .containsExactly("The transform 'odom' -> 'b\\u001bad' is refused: its quaternion's length is not 1");
    }

    private TransformListener listener(String... arguments) {
        var listener = TransformListener.open(
                ros.node("listener", NodeOptions.defaults().arguments(List.of(arguments))));
        ros.runUntilIdle();
        return listener;
    }

    private void send(long stampNs, double x) {
        broadcaster.send("odom", "base", stampNs, atX(x));
        ros.runUntilIdle();
    }

    private void setClock(long ns) {
        var clock = new Clock();
        Times.set(clock.clock, ns);
        ros.publish("/clock", Clock.TYPE, clock);
    }

    private static TransformStamped message(String parent, String child, long stampNs, double x) {
        var message = new TransformStamped();
        Times.set(message.header.stamp, stampNs);
        message.header.frameId = parent;
        message.childFrameId = child;
        message.transform.translation.x = x;
        return message;
    }
}
