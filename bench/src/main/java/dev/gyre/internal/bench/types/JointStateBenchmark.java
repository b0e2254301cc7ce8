package dev.gyre.internal.bench.types;

import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.ValueListBuilder;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** A message of strings and sequences, for 30 joints. */
public class JointStateBenchmark extends TypeBenchmark {
    private static final int JOINTS = 30;

    private final Codec<JointState, JointState.View, JointState.Builder> codec = new Codec<>(JointState.TYPE, 4096);
    private final ByHand hand = new ByHand(4096);
    private final String[] names =
            IntStream.range(0, JOINTS).mapToObj(i -> "arm_joint_" + i).toArray(String[]::new);
    private final double[] values = IntStream.range(0, JOINTS).asDoubleStream().toArray();

    @Setup
    public void prepare() {
        build();
        buildByHand();
        codec.checkSameAs(hand, read(), readByHand());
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

    @Benchmark
    public int buildByHand() {
        int at = hand.putCount(hand.putHeaders(1, 2, "base"), names.length);
        for (String name : names) {
            at = hand.putString(at, name);
        }
        hand.length = putValues(putValues(putValues(at)));
        return hand.length;
    }

    private int putValues(int at) {
        return hand.putDoubles(hand.pad(hand.putCount(at, values.length), 8), values);
    }

    @Benchmark
    public double readByHand() {
        UnsafeBuffer memory = hand.memory;
        hand.checkHeader();
        int countAt = ByHand.align(hand.skipString(ByHand.BODY + 8), 4);
        int joints = memory.getInt(countAt);
        int end = countAt + 4;
        for (int i = 0; i < joints; i++) {
            end = hand.skipString(end);
        }
        int position = findValues(end, joints);
        int velocity = findValues(position + 8 * joints, joints);
        int effort = findValues(velocity + 8 * joints, joints);
        double sum = 0;
        int name = countAt + 4;
        for (int i = 0; i < joints; i++) {
            if (hand.stringEquals(name, names[i])) {
                sum += memory.getDouble(position + 8 * i)
                        + memory.getDouble(velocity + 8 * i)
                        + memory.getDouble(effort + 8 * i);
            }
            name = ByHand.align(name + 4 + memory.getInt(name), 4);
        }
        return sum;
    }

    /** Validates a sequence of one number for each joint, and returns where the first lies. */
    private int findValues(int from, int joints) {
        int countAt = ByHand.align(from, 4);
        int first = ByHand.align(countAt + 4, 8);
        ByHand.check(hand.memory.getInt(countAt) == joints && joints <= (hand.length - first) / 8);
        return first;
    }
}
