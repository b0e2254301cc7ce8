package dev.gyre.internal.bench.types;

import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** A small message of nested numbers. */
public class ImuBenchmark extends TypeBenchmark {
    private final Codec<Imu, Imu.View, Imu.Builder> codec = new Codec<>(Imu.TYPE, 512);
    private final Imu plain = new Imu();
    private final double[] covariance = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    private int tick;

    @Setup
    public void prepare() {
        build();
        codec.open().copyTo(plain);
    }

    @Benchmark
    public int build() {
        Imu.Builder imu = codec.begin();
        imu.header().stamp(1, tick++).frameId("imu_link");
        imu.orientation(0, 0, 0, 1).orientationCovariance(covariance);
        imu.angularVelocity(0.1, 0.2, tick).angularVelocityCovariance(covariance);
        imu.linearAcceleration(0, 0, 9.81).linearAccelerationCovariance(covariance);
        return codec.finish();
    }

    @Benchmark
    public double read() {
        Imu.View imu = codec.open();
        return (imu.header().frameId().contentEquals("imu_link")
                        ? imu.header().stamp().nanosec()
                        : 0)
                + imu.orientation().w()
                + imu.orientationCovariance().get(4)
                + sum(imu.angularVelocity())
                + sum(imu.linearAcceleration());
    }

    @Benchmark
    public int encodePlain() {
        return codec.encode(plain);
    }

    @Benchmark
    public Imu copyToPlain() {
        return codec.open().copyTo(plain);
    }

    private static double sum(Vector3.View vector) {
        return vector.x() + vector.y() + vector.z();
    }
}
