package dev.gyre.internal.bench.sensors;

import dev.gyre.internal.bench.types.TypeBenchmark;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.TransformBuffer;
import dev.gyre.ros2.tf2.TransformException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * Lookups by name through a chain of ten moving links, each with 10 s at 100 Hz. The times go all over the history, and
 * fall between samples. {@code tf2_lookup.cpp} does the same with ROS's tf2.
 */
public class TransformBenchmark extends TypeBenchmark {
    static final int TIMES = 1000;

    private static final int LINKS = 10;
    private static final long START_NS = 1_700_000_000_000_000_000L;
    private static final long PERIOD_NS = 10_000_000;

    private final TransformBuffer buffer = new TransformBuffer();
    private final RigidTransform result = new RigidTransform();
    private int turn;

    @Setup
    public void fill() {
        for (int sample = 0; sample <= TIMES; sample++) {
            for (int link = 0; link < LINKS; link++) {
                result.setTranslation(0.1 * link, 0.001 * sample, 0.2).setRollPitchYaw(0.1 * link, 0.2, 0.01 * sample);
                buffer.set("link" + link, "link" + (link + 1), START_NS + sample * PERIOD_NS, result);
            }
        }
    }

    @Benchmark
    public double lookUp() throws TransformException {
        turn = (turn + 389) % TIMES;
        return buffer.lookup("link0", "link10", START_NS + turn * PERIOD_NS + PERIOD_NS / 3, result)
                .x();
    }

    @Benchmark
    public double lookUpLatest() throws TransformException {
        return buffer.lookup("link0", "link10", TransformBuffer.LATEST, result).x();
    }
}
