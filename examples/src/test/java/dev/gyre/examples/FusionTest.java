package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensors.PointAccessor;
import dev.gyre.ros2.sensors.Points;
import dev.gyre.ros2.testing.TestRos;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class FusionTest {
    /** The rover drives up to 5 cm between two scans, so a merge that ignored that would be far off. */
    @Test
    void bothLidarsPutThePostWhereItStands() {
        var points = new Points();
        PointAccessor x = points.field("x");
        PointAccessor y = points.field("y");
        try (var ros = TestRos.open()) {
            new Rover(ros.node("rover"));
            new Fusion(ros.node("fusion"));
            List<PointCloud2> clouds = ros.record("points_odom", PointCloud2.TYPE);

            ros.advance(Duration.ofSeconds(5));

            assertThat(clouds).hasSizeBetween(45, 48).allSatisfy(cloud -> {
                assertThat(cloud.header.frameId).isEqualTo("odom");
                assertThat(points.wrap(cloud)).isTrue();
                assertThat(points.size()).isEqualTo(2 * Rover.POINTS);
                for (int i = 0; i < points.size(); i++) {
                    assertThat(x.getDouble(i)).isCloseTo(Rover.POST_X, within(1e-4));
                    assertThat(y.getDouble(i)).isCloseTo(Rover.POST_Y, within(1e-4));
                }
            });
        }
    }
}
