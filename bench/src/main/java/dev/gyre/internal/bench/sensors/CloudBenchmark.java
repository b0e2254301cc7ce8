package dev.gyre.internal.bench.sensors;

import dev.gyre.internal.bench.types.TypeBenchmark;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensor_msgs.msg.PointField;
import dev.gyre.ros2.sensors.PointAccessor;
import dev.gyre.ros2.sensors.PointLayout;
import dev.gyre.ros2.sensors.Points;
import java.lang.foreign.Arena;
import java.util.Random;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Adds up x, y and z of 100,000 points of 16 bytes, in a sample that lies off the heap as a received one does. */
public class CloudBenchmark extends TypeBenchmark {
    private static final int POINTS = 100_000;

    private final Points points = new Points();
    private final PointAccessor x = points.field("x");
    private final PointAccessor y = points.field("y");
    private final PointAccessor z = points.field("z");
    private final PointCloud2.View cloud = received();

    @Setup
    public void check() {
        if (Float.compare(read(), readByHand()) != 0) {
            throw new IllegalStateException("the accessors and the hand-written loop disagree");
        }
    }

    /** It includes finding the fields by name. */
    @Benchmark
    public float read() {
        float sum = 0;
        if (points.wrap(cloud)) {
            for (int i = 0; i < points.size(); i++) {
                sum += x.getFloat(i) + y.getFloat(i) + z.getFloat(i);
            }
        }
        return sum;
    }

    /** It takes the offsets, the type and the byte order for granted. */
    @Benchmark
    public float readByHand() {
        DirectBuffer data = cloud.data().buffer();
        int step = cloud.pointStep();
        int end = cloud.width() * cloud.height() * step;
        float sum = 0;
        for (int at = 0; at < end; at += step) {
            sum += data.getFloat(at) + data.getFloat(at + 4) + data.getFloat(at + 8);
        }
        return sum;
    }

    private static PointCloud2.View received() {
        PointCloud2 cloud =
                PointLayout.xyz().with("intensity", PointField.FLOAT32).newCloud(POINTS, 1);
        var random = new Random(1);
        var data = new UnsafeBuffer(cloud.data);
        for (int at = 0; at < data.capacity(); at += Float.BYTES) {
            data.putFloat(at, random.nextFloat(-50, 50));
        }
        byte[] payload = new Codec<>(PointCloud2.TYPE).encode(cloud);
        var memory = new UnsafeBuffer(
                Arena.global().allocate(payload.length, Long.BYTES).address(), payload.length);
        memory.putBytes(0, payload);
        var decoder = PointCloud2.TYPE.newDecoder();
        if (!decoder.bind(memory, 0, payload.length)) {
            throw new IllegalStateException("the sample is malformed");
        }
        return decoder.view();
    }
}
