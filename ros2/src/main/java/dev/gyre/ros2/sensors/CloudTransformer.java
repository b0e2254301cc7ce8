package dev.gyre.ros2.sensors;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.ros2.geometry_msgs.msg.Point;
import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.tf2.RigidTransform;

/**
 * Takes whole clouds to another frame, allocating nothing. It moves {@code x}, {@code y} and {@code z}, and the viewpoint
 * {@code vp_x}, {@code vp_y} and {@code vp_z}, and turns {@code normal_x}, {@code normal_y} and {@code normal_z}. Other
 * fields, the layout and the stamp stay as they are. It serves one thread at a time.
 */
public final class CloudTransformer {
    private record Axes(PointAccessor x, PointAccessor y, PointAccessor z) {
        static Axes optional(Points points, String prefix) {
            return new Axes(
                    points.optionalField(prefix + "x"),
                    points.optionalField(prefix + "y"),
                    points.optionalField(prefix + "z"));
        }

        boolean isPresent() {
            return x.isPresent() && y.isPresent() && z.isPresent();
        }

        boolean hasIntegers() {
            return isPresent()
                    && !(Datatypes.isFloating(x.datatype())
                            && Datatypes.isFloating(y.datatype())
                            && Datatypes.isFloating(z.datatype()));
        }

        void set(int point, double newX, double newY, double newZ) {
            x.set(point, newX);
            y.set(point, newY);
            z.set(point, newZ);
        }
    }

    private final Points points = new Points();
    private final Axes position = new Axes(points.field("x"), points.field("y"), points.field("z"));
    private final Axes viewpoint = Axes.optional(points, "vp_");
    private final Axes normal = Axes.optional(points, "normal_");
    private final Point moved = new Point();
    private final Vector3 turned = new Vector3();

    public CloudTransformer() {}

    /**
     * Writes a received cloud into a loan, as it is in the transform's target frame. {@link Points#loanSize} says how large
     * the loan must be.
     *
     * @return false if the cloud is malformed or has no floating-point coordinates. {@link #problem()} then says which,
     *     and the loan is untouched
     */
    @CheckReturnValue
    public boolean apply(
            RigidTransform transform, CharSequence targetFrame, PointCloud2.View cloud, PointCloud2.Builder result) {
        if (!points.wrap(cloud) || !hasFloatingAxes()) {
            return false;
        }
        var stamp = cloud.header().stamp();
        result.header().stamp(stamp.sec(), stamp.nanosec()).frameId(targetFrame);
        boolean isCopied = points.copy(cloud, result);
        transformPoints(transform);
        return isCopied;
    }

    /** Changes a plain cloud in place. */
    @CheckReturnValue
    public boolean apply(RigidTransform transform, String targetFrame, PointCloud2 cloud) {
        if (!points.wrap(cloud) || !hasFloatingAxes()) {
            return false;
        }
        cloud.header.frameId = targetFrame;
        transformPoints(transform);
        return true;
    }

    /** Why the last cloud was refused, or empty if it was not. */
    public String problem() {
        return points.problem();
    }

    private boolean hasFloatingAxes() {
        return !(position.hasIntegers() || viewpoint.hasIntegers() || normal.hasIntegers())
                || points.refuse("its coordinates are integers, whose unit is unknown");
    }

    private void transformPoints(RigidTransform transform) {
        move(position, transform);
        move(viewpoint, transform);
        int count = normal.isPresent() ? points.size() : 0;
        for (int i = 0; i < count; i++) {
            transform.rotate(normal.x.getDouble(i), normal.y.getDouble(i), normal.z.getDouble(i), turned);
            normal.set(i, turned.x, turned.y, turned.z);
        }
    }

    private void move(Axes axes, RigidTransform transform) {
        int count = axes.isPresent() ? points.size() : 0;
        for (int i = 0; i < count; i++) {
            transform.apply(axes.x.getDouble(i), axes.y.getDouble(i), axes.z.getDouble(i), moved);
            axes.set(i, moved.x, moved.y, moved.z);
        }
    }
}
