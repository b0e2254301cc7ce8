package dev.gyre.examples;

import dev.gyre.DataWriter;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.Point;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensors.CloudTransformer;
import dev.gyre.ros2.sensors.PointAccessor;
import dev.gyre.ros2.sensors.PointLayout;
import dev.gyre.ros2.sensors.Points;
import dev.gyre.ros2.sensors.SyncInput;
import dev.gyre.ros2.sensors.SyncOptions;
import dev.gyre.ros2.sensors.Synchronizer;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.TransformException;
import dev.gyre.ros2.tf2.TransformFilter;
import dev.gyre.ros2.tf2.TransformListener;
import java.lang.System.Logger.Level;
import java.time.Duration;

/**
 * Merges the clouds of a {@link Rover}'s two lidars into one on {@code points}, allowing for how far the robot drove
 * between the two scans. It then publishes that cloud in the frame {@code odom}, on {@code points_odom}.
 */
public final class Fusion {
    private static final String BASE = "base_link";
    private static final String FIXED = "odom";
    private static final Duration ODOMETRY_DELAY = Duration.ofMillis(50);
    private static final PointLayout LAYOUT = PointLayout.xyz();

    private final Node node;
    private final TransformListener tf;
    private final DataWriter<PointCloud2, PointCloud2.Builder> inBase;
    private final DataWriter<PointCloud2, PointCloud2.Builder> inOdom;
    private final Lidar front;
    private final Lidar rear;
    private final Xyz merged = new Xyz();
    private final CloudTransformer transformer = new CloudTransformer();

    Fusion(Node node) {
        this.node = node;
        tf = TransformListener.open(node);
        inBase = node.publisher("points", PointCloud2.TYPE, QosProfiles.DEFAULT);
        inOdom = node.publisher("points_odom", PointCloud2.TYPE, QosProfiles.DEFAULT);

        var scans = Synchronizer.approximate(node, SyncOptions.defaults().maxInterval(Duration.ofMillis(60)));
        front = new Lidar(scans, "front/points");
        rear = new Lidar(scans, "rear/points");
        scans.start(this::merge);

        TransformFilter.open(node, "points", PointCloud2.TYPE, QosProfiles.DEFAULT, PointCloud2.View::header)
                .start(tf.buffer(), FIXED, this::publishInOdom);
    }

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("fusion");
            new Fusion(node);
            ros.executor(node).spin();
        }
    }

    private void merge() {
        long stampNs = Math.max(front.input.stampNs(), rear.input.stampNs());
        if (!front.prepare(stampNs) || !rear.prepare(stampNs)) {
            return;
        }
        int frontSize = front.scan.points.size();
        int size = frontSize + rear.scan.points.size();
        try (var loan = inBase.loan(LAYOUT.loanSize(BASE, size))) {
            var cloud = loan.builder();
            Times.set(cloud.header().stamp(), stampNs);
            cloud.header().frameId(BASE);
            merged.points.build(cloud, LAYOUT, size);
            front.copyToMerged(0);
            rear.copyToMerged(frontSize);
            var _ = loan.publish(); // A keep-last publisher always has room.
        }
    }

    private void publishInOdom(PointCloud2.View cloud, RigidTransform toOdom) {
        try (var loan = inOdom.loan(Points.loanSize(FIXED, cloud))) {
            if (transformer.apply(toOdom, FIXED, cloud, loan.builder())) {
                var _ = loan.publish();
            } else {
                node.logger().log(Level.WARNING, transformer.problem());
            }
        }
    }

    private static final class Xyz {
        final Points points = new Points();
        final PointAccessor x = points.field("x");
        final PointAccessor y = points.field("y");
        final PointAccessor z = points.field("z");
    }

    private final class Lidar {
        final SyncInput<PointCloud2.View> input;
        final Xyz scan = new Xyz();

        private final StringBuilder frame = new StringBuilder();
        private final RigidTransform toBase = new RigidTransform();
        private final Point point = new Point();

        Lidar(Synchronizer scans, String topic) {
            input = scans.input(topic, PointCloud2.TYPE, QosProfiles.SENSOR_DATA, PointCloud2.View::header)
                    .minPeriod(Duration.ofMillis(90));
        }

        /** Finds the transform from where the lidar was at its scan to where the base is at a time. */
        boolean prepare(long baseNs) {
            if (!scan.points.wrap(input.view())) {
                node.logger().log(Level.WARNING, scan.points.problem());
                return false;
            }
            frame.setLength(0);
            input.view().header().frameId().appendTo(frame);
            try {
                var _ = tf.waitFor(BASE, baseNs, frame, input.stampNs(), FIXED, ODOMETRY_DELAY);
                tf.buffer().lookup(BASE, baseNs, frame, input.stampNs(), FIXED, toBase);
                return true;
            } catch (TransformException e) {
                node.logger().log(Level.WARNING, e.getMessage());
                return false;
            }
        }

        void copyToMerged(int first) {
            for (int i = 0; i < scan.points.size(); i++) {
                toBase.apply(scan.x.getDouble(i), scan.y.getDouble(i), scan.z.getDouble(i), point);
                merged.x.set(first + i, point.x);
                merged.y.set(first + i, point.y);
                merged.z.set(first + i, point.z);
            }
        }
    }
}
