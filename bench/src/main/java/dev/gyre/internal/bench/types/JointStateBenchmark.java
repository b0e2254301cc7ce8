package dev.gyre.internal.bench.types;

import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.ValueListBuilder;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** A message of strings and sequences, for 30 joints. */
public class JointStateBenchmark extends TypeBenchmark {
    private static final int JOINTS = 30;

    private final Codec<JointState, JointState.View, JointState.Builder> codec = new Codec<>(JointState.TYPE, 4096);
    private final String[] names =
            IntStream.range(0, JOINTS).mapToObj(i -> "arm_joint_" + i).toArray(String[]::new);
    private final double[] values = IntStream.range(0, JOINTS).asDoubleStream().toArray();

    @Setup
    public void prepare() {
        build();
    }

    @Benchmark
    public int build() {
        JointState.Builder state = codec.begin();
        state.header().stamp(1, 2).frameId("base");
        ValueListBuilder<CharSequence> joints = state.name();
        for (String name : names) {
            joints.add(name);
        }
        state.position(values).velocity(values).effort(values);
        return codec.finish();
    }

    /** Compares every name, and reads every number. */
    @Benchmark
    public double read() {
        JointState.View state = codec.open();
        ListView<TextView> joints = state.name();
        ArrayView.OfDouble position = state.position();
        ArrayView.OfDouble velocity = state.velocity();
        ArrayView.OfDouble effort = state.effort();
        double sum = 0;
        for (int i = 0; i < joints.size(); i++) {
            if (joints.get(i).contentEquals(names[i])) {
                sum += position.get(i) + velocity.get(i) + effort.get(i);
            }
        }
        return sum;
    }
}
