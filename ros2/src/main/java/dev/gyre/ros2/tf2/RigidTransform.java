package dev.gyre.ros2.tf2;

import dev.gyre.ros2.geometry_msgs.msg.Point;
import dev.gyre.ros2.geometry_msgs.msg.Pose;
import dev.gyre.ros2.geometry_msgs.msg.Quaternion;
import dev.gyre.ros2.geometry_msgs.msg.Transform;
import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A rotation and then a translation, which take coordinates in a source frame to a target frame. That is also the pose of
 * the source frame in the target frame. A new one is the identity.
 *
 * <p>It is mutable, so that it can be reused, and serves one thread at a time. Its methods allocate nothing. Those that
 * change it return it, and those that are given a {@code result} fill and return that, which may be their input.
 */
public final class RigidTransform {
    /** How far a quaternion's squared length may be from 1, as in tf2. It allows for values typed with three digits. */
    private static final double UNIT_TOLERANCE = 0.01;

    /** Below this cosine of the pitch, roll and yaw turn about one axis and rounding alone would share the angle out. */
    private static final double GIMBAL_LOCK = 1e-8;

    private double x;
    private double y;
    private double z;
    private double qx;
    private double qy;
    private double qz;
    private double qw = 1;
    private long stampNs;
    private @Nullable Lookup lookup;

    public RigidTransform() {}

    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    public double z() {
        return z;
    }

    /** A part of the rotation, which is always a unit quaternion. */
    public double qx() {
        return qx;
    }

    public double qy() {
        return qy;
    }

    public double qz() {
        return qz;
    }

    public double qw() {
        return qw;
    }

    /** The angle about x in radians, as {@link #setRollPitchYaw} takes it. It is 0 when the pitch is a right angle. */
    public double roll() {
        return cosPitch() < GIMBAL_LOCK ? 0 : Math.atan2(2 * (qw * qx + qy * qz), 1 - 2 * (qx * qx + qy * qy));
    }

    public double pitch() {
        return Math.atan2(2 * (qw * qy - qz * qx), cosPitch());
    }

    public double yaw() {
        return cosPitch() < GIMBAL_LOCK
                ? Math.atan2(2 * (qw * qz - qx * qy), 1 - 2 * (qx * qx + qz * qz))
                : Math.atan2(2 * (qw * qz + qx * qy), 1 - 2 * (qy * qy + qz * qz));
    }

    /** The time of the last lookup into this. After one for the latest time through static links alone, it is 0. */
    public long stampNs() {
        return stampNs;
    }

    public RigidTransform setIdentity() {
        return assign(0, 0, 0, 0, 0, 0, 1);
    }

    /** Throws {@link IllegalArgumentException} if a number is not finite. */
    public RigidTransform setTranslation(double x, double y, double z) {
        requireFinite(x, y, z);
        return assign(x, y, z, qx, qy, qz, qw);
    }

    /** Scales the quaternion to a length of 1, or throws {@link IllegalArgumentException} if it is 0.5% or more off that. */
    public RigidTransform setRotation(double qx, double qy, double qz, double qw) {
        return set(x, y, z, qx, qy, qz, qw);
    }

    /** Turns about the target frame's x, then its y, then its z, in radians, as URDF's {@code rpy} does. */
    public RigidTransform setRollPitchYaw(double roll, double pitch, double yaw) {
        requireFinite(roll, pitch, yaw);
        double sr = Math.sin(roll / 2);
        double cr = Math.cos(roll / 2);
        double sp = Math.sin(pitch / 2);
        double cp = Math.cos(pitch / 2);
        double sy = Math.sin(yaw / 2);
        double cy = Math.cos(yaw / 2);
        return setRotation(
                sr * cp * cy - cr * sp * sy,
                cr * sp * cy + sr * cp * sy,
                cr * cp * sy - sr * sp * cy,
                cr * cp * cy + sr * sp * sy);
    }

    public RigidTransform set(RigidTransform other) {
        stampNs = other.stampNs;
        return assign(other.x, other.y, other.z, other.qx, other.qy, other.qz, other.qw);
    }

    /** Checks the message as {@link #setTranslation} and {@link #setRotation} do. So do the next three. */
    public RigidTransform set(Transform transform) {
        Vector3 t = transform.translation;
        Quaternion q = transform.rotation;
        return set(t.x, t.y, t.z, q.x, q.y, q.z, q.w);
    }

    public RigidTransform set(Transform.View transform) {
        Vector3.View t = transform.translation();
        Quaternion.View q = transform.rotation();
        return set(t.x(), t.y(), t.z(), q.x(), q.y(), q.z(), q.w());
    }

    public RigidTransform set(Pose pose) {
        Point p = pose.position;
        Quaternion q = pose.orientation;
        return set(p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    }

    public RigidTransform set(Pose.View pose) {
        Point.View p = pose.position();
        Quaternion.View q = pose.orientation();
        return set(p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w());
    }

    /** Swaps the source and the target. */
    public RigidTransform invert() {
        assign(x, y, z, -qx, -qy, -qz, qw);
        return assign(-rotatedX(x, y, z), -rotatedY(x, y, z), -rotatedZ(x, y, z), qx, qy, qz, qw);
    }

    /** Becomes the transform that applies this one and then {@code next}, whose source is this one's target. */
    public RigidTransform then(RigidTransform next) {
        return assign(
                next.rotatedX(x, y, z) + next.x,
                next.rotatedY(x, y, z) + next.y,
                next.rotatedZ(x, y, z) + next.z,
                next.productX(qx, qy, qz, qw),
                next.productY(qx, qy, qz, qw),
                next.productZ(qx, qy, qz, qw),
                next.productW(qx, qy, qz, qw));
    }

    public Point apply(double x, double y, double z, Point result) {
        result.x = rotatedX(x, y, z) + this.x;
        result.y = rotatedY(x, y, z) + this.y;
        result.z = rotatedZ(x, y, z) + this.z;
        return result;
    }

    public Point apply(Point point, Point result) {
        return apply(point.x, point.y, point.z, result);
    }

    public Point apply(Point.View point, Point result) {
        return apply(point.x(), point.y(), point.z(), result);
    }

    public Pose apply(Pose pose, Pose result) {
        Quaternion q = pose.orientation;
        apply(pose.position, result.position);
        rotate(q.x, q.y, q.z, q.w, result.orientation);
        return result;
    }

    public Pose apply(Pose.View pose, Pose result) {
        Quaternion.View q = pose.orientation();
        apply(pose.position(), result.position);
        rotate(q.x(), q.y(), q.z(), q.w(), result.orientation);
        return result;
    }

    /** Applies the rotation alone, as a direction or a velocity needs. */
    public Vector3 rotate(double x, double y, double z, Vector3 result) {
        result.x = rotatedX(x, y, z);
        result.y = rotatedY(x, y, z);
        result.z = rotatedZ(x, y, z);
        return result;
    }

    public Vector3 rotate(Vector3 vector, Vector3 result) {
        return rotate(vector.x, vector.y, vector.z, result);
    }

    public Vector3 rotate(Vector3.View vector, Vector3 result) {
        return rotate(vector.x(), vector.y(), vector.z(), result);
    }

    public Transform copyTo(Transform result) {
        result.translation.x = x;
        result.translation.y = y;
        result.translation.z = z;
        rotate(0, 0, 0, 1, result.rotation);
        return result;
    }

    public Pose copyTo(Pose result) {
        apply(0, 0, 0, result.position);
        rotate(0, 0, 0, 1, result.orientation);
        return result;
    }

    /** It allocates. */
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "translation [%s, %s, %s], rotation [%s, %s, %s, %s]", x, y, z, qx, qy, qz, qw);
    }

    static boolean isFinite(double x, double y, double z) {
        return Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z);
    }

    static boolean isRotation(double qx, double qy, double qz, double qw) {
        return Math.abs(qx * qx + qy * qy + qz * qz + qw * qw - 1) < UNIT_TOLERANCE;
    }

    /** Sets all the numbers, unchecked. */
    RigidTransform assign(double x, double y, double z, double qx, double qy, double qz, double qw) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.qx = qx;
        this.qy = qy;
        this.qz = qz;
        this.qw = qw;
        return this;
    }

    void stamp(long timeNs) {
        stampNs = timeNs;
    }

    /** The working memory of lookups into this. It lives here so that threads share none, and need no lock. */
    Lookup lookup() {
        if (lookup == null) {
            lookup = new Lookup();
        }
        return lookup;
    }

    private RigidTransform set(double x, double y, double z, double qx, double qy, double qz, double qw) {
        requireFinite(x, y, z);
        if (!isRotation(qx, qy, qz, qw)) {
            throw new IllegalArgumentException("The quaternion [" + qx + ", " + qy + ", " + qz + ", " + qw
                    + "] is no rotation: its length must be 1");
        }
        double length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
        return assign(x, y, z, qx / length, qy / length, qz / length, qw / length);
    }

    private static void requireFinite(double x, double y, double z) {
        if (!isFinite(x, y, z)) {
            throw new IllegalArgumentException("A number of [" + x + ", " + y + ", " + z + "] is not finite");
        }
    }

    private double cosPitch() {
        double forwardX = rotatedX(1, 0, 0);
        double forwardY = rotatedY(1, 0, 0);
        return Math.sqrt(forwardX * forwardX + forwardY * forwardY);
    }

    private void rotate(double x, double y, double z, double w, Quaternion result) {
        result.x = productX(x, y, z, w);
        result.y = productY(x, y, z, w);
        result.z = productZ(x, y, z, w);
        result.w = productW(x, y, z, w);
    }

    // The rows of the rotation's matrix, times a vector.

    private double rotatedX(double x, double y, double z) {
        return x + 2 * ((qx * qy - qw * qz) * y + (qx * qz + qw * qy) * z - (qy * qy + qz * qz) * x);
    }

    private double rotatedY(double x, double y, double z) {
        return y + 2 * ((qx * qy + qw * qz) * x + (qy * qz - qw * qx) * z - (qx * qx + qz * qz) * y);
    }

    private double rotatedZ(double x, double y, double z) {
        return z + 2 * ((qx * qz - qw * qy) * x + (qy * qz + qw * qx) * y - (qx * qx + qy * qy) * z);
    }

    // The parts of the rotation times another quaternion.

    private double productX(double x, double y, double z, double w) {
        return qw * x + qx * w + qy * z - qz * y;
    }

    private double productY(double x, double y, double z, double w) {
        return qw * y + qy * w + qz * x - qx * z;
    }

    private double productZ(double x, double y, double z, double w) {
        return qw * z + qz * w + qx * y - qy * x;
    }

    private double productW(double x, double y, double z, double w) {
        return qw * w - qx * x - qy * y - qz * z;
    }
}
