package dev.gyre.internal.bench.rivals;

import static dev.gyre.internal.bench.rivals.ImuValues.COVARIANCE;
import static dev.gyre.internal.bench.rivals.ImuValues.COVARIANCE_LENGTH;
import static dev.gyre.internal.bench.rivals.ImuValues.FRAME_ID;
import static dev.gyre.internal.bench.rivals.ImuValues.NANOSEC;
import static dev.gyre.internal.bench.rivals.ImuValues.W;
import static dev.gyre.internal.bench.rivals.ImuValues.X;
import static dev.gyre.internal.bench.rivals.ImuValues.Y;
import static dev.gyre.internal.bench.rivals.ImuValues.Z;
import static dev.gyre.internal.bench.rivals.ImuValues.bits;

import dev.gyre.DataWriter;
import dev.gyre.WriteResult;
import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.DataType;
import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import dev.gyre.ros2.sensor_msgs.msg.Imu;

/** ROS 2's {@code Imu}, with every member built and read through the generated class. */
final class ImuSamples implements Samples<Imu, Imu.View, Imu.Builder> {
    @Override
    public DataType<Imu, Imu.View, Imu.Builder> type() {
        return Imu.TYPE;
    }

    @Override
    public boolean write(DataWriter<Imu, Imu.Builder> writer, int number) {
        try (var loan = writer.loan(ImuValues.LENGTH)) {
            build(loan.builder(), number);
            return loan.publish() == WriteResult.WRITTEN;
        }
    }

    @Override
    public int read(Imu.View imu) {
        var header = imu.header();
        var stamp = header.stamp();
        int number = stamp.sec();
        long sum = stamp.nanosec();
        boolean hasFrameId = header.frameId().contentEquals(FRAME_ID);
        var orientation = imu.orientation();
        sum += bits(orientation.x()) + bits(orientation.y()) + bits(orientation.z()) + bits(orientation.w());
        sum += sum(imu.orientationCovariance());
        sum += sum(imu.angularVelocity()) + sum(imu.angularVelocityCovariance());
        sum += sum(imu.linearAcceleration()) + sum(imu.linearAccelerationCovariance());
        ImuValues.check(hasFrameId, sum);
        return number;
    }

    private static void build(Imu.Builder imu, int number) {
        imu.header().stamp(number, NANOSEC).frameId(FRAME_ID);
        imu.orientation(X, Y, Z, W).orientationCovariance(COVARIANCE);
        imu.angularVelocity(X, Y, Z).angularVelocityCovariance(COVARIANCE);
        imu.linearAcceleration(X, Y, Z).linearAccelerationCovariance(COVARIANCE);
    }

    private static long sum(Vector3.View vector) {
        return bits(vector.x()) + bits(vector.y()) + bits(vector.z());
    }

    private static long sum(ArrayView.OfDouble covariance) {
        long sum = 0;
        for (int i = 0; i < COVARIANCE_LENGTH; i++) {
            sum += bits(covariance.get(i));
        }
        return sum;
    }
}
