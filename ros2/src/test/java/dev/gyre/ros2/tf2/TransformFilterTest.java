package dev.gyre.ros2.tf2;

import static dev.gyre.ros2.tf2.TransformBufferTest.atX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.Sample;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.PointStamped;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.testing.TestRos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransformFilterTest {
    private final TestRos ros = TestRos.open("--ros-args", "--disable-stdout-logs");
    private final Node node = ros.node("node");
    private final TransformBuffer buffer = new TransformBuffer();
    private final List<String> passed = new ArrayList<>();
    private final TransformFilter<PointStamped.View> filter =
            TransformFilter.open(node, "seen", PointStamped.TYPE, QosProfiles.DEFAULT, PointStamped.View::header);

    @AfterEach
    void close() {
        ros.close();
    }

    @Test
    void aSampleWaitsForItsTransformAndHoldsUpNoOtherFrame() {
        filter.start(buffer, "odom", this::note);
        buffer.setStatic("odom", "mast", atX(7));
        move(10);
        see("base", 5);
        see("base", 12);
        see("base", 14);
        see("/mast", 15);
        see("base", 30);
        assertThat(passed).containsExactly("/mast 7.0");

        move(20);

        assertThat(passed).containsExactly("/mast 7.0", "base 12.0", "base 14.0");
        assertThat(filter.dropped())
                .as("the one from before the first transform")
                .isEqualTo(1);
        node.close();
        assertThat(filter.dropped()).isEqualTo(2);
    }

    @Test
    void aToleranceWaitsForLaterTransforms() {
        filter.tolerance(Duration.ofNanos(5)).start(buffer, "odom", this::note);
        move(10);
        see("base", 12);
        move(16);
        assertThat(passed).isEmpty();

        move(17);

        assertThat(passed).hasSize(1);
    }

    @Test
    void aFullQueueDropsItsOldestAndTheLogSaysWhy() {
        filter.queueSize(2).start(buffer, "odom", this::note);
        List<Log> log = ros.record("/rosout", Log.TYPE);
        move(10);
        for (int ns = 11; ns <= 19; ns++) {
            see("base", ns);
            ros.advance(Duration.ofSeconds(1));
        }
        move(26);

        assertThat(passed).containsExactly("base 18.0", "base 19.0");
        assertThat(filter.dropped()).isEqualTo(7);
        assertThat(log)
                .singleElement()
                .extracting(line -> line.msg)
                .asString()
                .startsWith("Samples of /seen are being dropped. No transform from 'base' to 'odom'");
    }

    @Test
    void aHandlerMayKeepItsSampleAndThrow() {
        List<Sample<PointStamped.View>> kept = new ArrayList<>();
        filter.start(buffer, "odom", (_, _) -> {
            kept.add(filter.retain());
            if (kept.size() == 1) {
                filter.retain();
            }
        });
        move(10);
        see("base", 11);
        see("base", 12);

        assertThatIllegalStateException().isThrownBy(() -> move(20)).withMessageContaining("until it is retained");
        ros.runUntilIdle();

        assertThat(kept).map(sample -> sample.view().header().stamp().nanosec()).containsExactly(11, 12);
        kept.forEach(Sample::close);
    }

    private void note(PointStamped.View point, RigidTransform transform) {
        passed.add(point.header().frameId() + " " + transform.x());
    }

    /** The base is at x = the time. */
    private void move(int ns) {
        buffer.set("odom", "base", ns, atX(ns));
        ros.runUntilIdle();
    }

    private void see(String frame, long ns) {
        var point = new PointStamped();
        Times.set(point.header.stamp, ns);
        point.header.frameId = frame;
        ros.publish("seen", PointStamped.TYPE, point);
    }
}
