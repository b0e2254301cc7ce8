package dev.gyre.examples;

import dev.gyre.DataWriter;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.Point;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensors.PointAccessor;
import dev.gyre.ros2.sensors.PointLayout;
import dev.gyre.ros2.sensors.Points;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.StaticTransformBroadcaster;
import dev.gyre.ros2.tf2.TransformBroadcaster;
import java.time.Duration;

/** Stands in for a robot that {@link Fusion} runs on. It drives in a circle, and its two lidars see one post. */
public final class Rover {
    /** Where the post stands in {@code odom}. */
    static final double POST_X = 4;

    static final double POST_Y = 1;
    static final int POINTS = 50;

    private static final double RADIUS = 2;
    private static final double RADIANS_PER_SECOND = 0.5;
    private static final PointLayout LAYOUT = PointLayout.xyz();

    private final Node node;
    private final long startNs;
    private final RigidTransform pose = new RigidTransform();

    Rover(Node node) {
        this.node = node;
        this.startNs = node.clock().nowNs();

        var odometry = TransformBroadcaster.open(node);
        node.timer(Duration.ofMillis(10), () -> {
            long nowNs = node.clock().nowNs();
            odometry.send("odom", "base_link", nowNs, poseAt(nowNs));
        });

        var mounts = StaticTransformBroadcaster.open(node);
        var front = new Lidar("front", new RigidTransform().setTranslation(0.4, 0, 0.2));
        var rear = new Lidar(
                "rear", new RigidTransform().setTranslation(-0.4, 0, 0.2).setRollPitchYaw(0, 0, Math.PI));
        mounts.send("base_link", front.frame, front.mount);
        mounts.send("base_link", rear.frame, rear.mount);
        node.timer(Duration.ofMillis(97), front::scan); // Like real ones, they are never in step.
        node.timer(Duration.ofMillis(103), rear::scan);
    }

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("rover");
            new Rover(node);
            ros.executor(node).spin();
        }
    }

    private RigidTransform poseAt(long timeNs) {
        double yaw = RADIANS_PER_SECOND * (double) (timeNs - startNs) / 1e9;
        return pose.setTranslation(RADIUS * Math.sin(yaw), RADIUS * (1 - Math.cos(yaw)), 0)
                .setRollPitchYaw(0, 0, yaw);
    }

    private final class Lidar {
        final String frame;
        final RigidTransform mount;

        private final DataWriter<PointCloud2, PointCloud2.Builder> clouds;
        private final Points points = new Points();
        private final PointAccessor x = points.field("x");
        private final PointAccessor y = points.field("y");
        private final PointAccessor z = points.field("z");
        private final RigidTransform fromOdom = new RigidTransform();
        private final Point seen = new Point();

        Lidar(String name, RigidTransform mount) {
            this.frame = name + "_lidar";
            this.mount = mount;
            this.clouds = node.publisher(name + "/points", PointCloud2.TYPE, QosProfiles.SENSOR_DATA);
        }

        void scan() {
            long nowNs = node.clock().nowNs();
            fromOdom.set(mount).then(poseAt(nowNs)).invert();
            try (var loan = clouds.loan(LAYOUT.loanSize(frame, POINTS))) {
                var cloud = loan.builder();
                Times.set(cloud.header().stamp(), nowNs);
                cloud.header().frameId(frame);
                points.build(cloud, LAYOUT, POINTS);
                for (int i = 0; i < POINTS; i++) {
                    fromOdom.apply(POST_X, POST_Y, 0.02 * i, seen);
                    x.set(i, seen.x);
                    y.set(i, seen.y);
                    z.set(i, seen.z);
                }
                var _ = loan.publish(); // A keep-last publisher always has room.
            }
        }
    }
}
