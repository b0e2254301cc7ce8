package dev.gyre.internal.bench.types;

import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** A small message of nested numbers. */
public class ImuBenchmark extends TypeBenchmark {
    private final Codec<Imu, Imu.View, Imu.Builder> codec = new Codec<>(Imu.TYPE, 512);
    private final ByHand hand = new ByHand(512);
    private final Imu plain = new Imu();
    private final double[] covariance = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    private int tick;

    @Setup
    public void prepare() {
        build();
        tick = 0;
        buildByHand();
        codec.checkSameAs(hand, read(), readByHand());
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
    public int buildByHand() {
        UnsafeBuffer memory = hand.memory;
        int at = hand.pad(hand.putHeaders(1, tick++, "imu_link"), 8);
        memory.putDouble(at, 0);
        memory.putDouble(at + 8, 0);
        memory.putDouble(at + 16, 0);
        memory.putDouble(at + 24, 1);
        hand.putDoubles(at + 32, covariance);
        memory.putDouble(at + 104, 0.1);
        memory.putDouble(at + 112, 0.2);
        memory.putDouble(at + 120, tick);
        hand.putDoubles(at + 128, covariance);
        memory.putDouble(at + 200, 0);
        memory.putDouble(at + 208, 0);
        memory.putDouble(at + 216, 9.81);
        hand.length = hand.putDoubles(at + 224, covariance);
        return hand.length;
    }

    @Benchmark
    public double readByHand() {
        UnsafeBuffer memory = hand.memory;
        hand.checkHeader();
        int at = ByHand.align(hand.skipString(ByHand.BODY + 8), 8);
        ByHand.check(hand.length - at >= 296);
        return (hand.stringEquals(ByHand.BODY + 8, "imu_link") ? memory.getInt(ByHand.BODY + 4) : 0)
                + memory.getDouble(at + 24)
                + memory.getDouble(at + 64)
                + (memory.getDouble(at + 104) + memory.getDouble(at + 112) + memory.getDouble(at + 120))
                + (memory.getDouble(at + 200) + memory.getDouble(at + 208) + memory.getDouble(at + 216));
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
