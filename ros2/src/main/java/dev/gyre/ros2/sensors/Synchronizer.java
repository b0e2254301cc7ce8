package dev.gyre.ros2.sensors;

import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.ros2.sync.ApproximateMatcher;
import dev.gyre.internal.ros2.sync.ExactMatcher;
import dev.gyre.internal.ros2.sync.Matcher;
import dev.gyre.internal.ros2.time.GroupInternals;
import dev.gyre.ros2.CallbackGroup;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Subscribes to two or more topics, and calls a handler with sets of one sample from each whose stamps match. Samples wait
 * where they were received, with no copy and no garbage. Each is in at most one set. Those that wait are dropped when the
 * node's time goes back.
 *
 * <p>It is made for a node, or for one of a node's callback groups. The handler runs there, never twice at once. A synchronizer is thread-safe, and closes with its node.
 */
public final class Synchronizer implements AutoCloseable {
    private final List<SyncInput<?>> inputs = new ArrayList<>();
    private final CallbackGroup group;
    private final Node node;
    private final SyncOptions options;
    private final boolean isExact;
    private @Nullable SetMaker maker;
    private boolean isClosed;

    private Synchronizer(CallbackGroup group, SyncOptions options, boolean isExact) {
        this.group = group;
        this.node = GroupInternals.of(group).node();
        this.options = options;
        this.isExact = isExact;
    }

    /** One that makes sets of equal stamps. */
    public static Synchronizer exact(CallbackGroup group) {
        return exact(group, SyncOptions.defaults());
    }

    public static Synchronizer exact(CallbackGroup group, SyncOptions options) {
        return new Synchronizer(group, options, true);
    }

    /** One that makes sets of the nearest stamps, the same as ROS's {@code ApproximateTime} policy does. */
    public static Synchronizer approximate(CallbackGroup group) {
        return approximate(group, SyncOptions.defaults());
    }

    public static Synchronizer approximate(CallbackGroup group, SyncOptions options) {
        return new Synchronizer(group, options, false);
    }

    /**
     * Subscribes to a topic.
     *
     * @param header such as {@code Image.View::header}
     */
    public <V> SyncInput<V> input(
            String topic, DataType<?, V, ?> type, Qos qos, Function<? super V, Header.View> header) {
        return inputStampedBy(
                topic, type, qos, view -> Times.toNanos(header.apply(view).stamp()));
    }

    /** Subscribes to a topic whose stamp is not in a header. */
    public synchronized <V> SyncInput<V> inputStampedBy(
            String topic, DataType<?, V, ?> type, Qos qos, ToLongFunction<? super V> stampNs) {
        requireUnstarted();
        var input = new SyncInput<>(
                this, node.resolveTopicName(topic), node.subscription(topic, type, qos), stampNs, options.queueSize);
        inputs.add(input);
        return input;
    }

    /** Starts making sets. The handler reads each from the inputs' {@link SyncInput#view() views}. */
    public synchronized void start(Runnable handler) {
        requireUnstarted();
        if (inputs.size() < 2) {
            throw new IllegalStateException("A synchronizer needs two inputs or more, and has " + inputs.size());
        }
        maker = new SetMaker(group, inputs, newMatcher(), handler);
        maker.start(inputs.stream().map(SyncInput::subscription).toList());
    }

    /** Closes the subscriptions and drops the samples that wait. A handler that has begun runs to its end. */
    @Override
    public synchronized void close() {
        isClosed = true;
        if (maker == null) {
            inputs.forEach(input -> input.subscription().close());
        } else {
            maker.close();
        }
    }

    synchronized void requireUnstarted() {
        if (isClosed || maker != null) {
            throw new IllegalStateException("The synchronizer " + (isClosed ? "is closed" : "has started already"));
        }
    }

    private Matcher newMatcher() {
        var queues = inputs.stream().map(input -> input.queue).toList();
        if (isExact) {
            return new ExactMatcher(queues);
        }
        long[] minPeriodsNs =
                inputs.stream().mapToLong(input -> input.minPeriodNs).toArray();
        return new ApproximateMatcher(queues, minPeriodsNs, options.maxIntervalNs, options.agePenalty);
    }
}
