package dev.gyre.ros2.tf2;

import dev.gyre.DataReader;
import dev.gyre.Endpoint;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.SampleInfo;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.ros2.sync.StampedQueue;
import dev.gyre.internal.ros2.time.GroupInternals;
import dev.gyre.ros2.CallbackGroup;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Subscribes to a topic, and holds each sample until the transform from its frame at its stamp to a target frame is there.
 * Samples wait where they were received, with no copy and no garbage. Those of one frame keep their order.
 *
 * <p>A sample is dropped when the queue is full and it is the oldest, when a later one of its frame passes, or when the
 * node's time goes back. The handler never runs twice at once. A filter is thread-safe, and closes
 * with its node.
 *
 * @param <V> the view
 */
public final class TransformFilter<V> implements AutoCloseable {
    /**
     * Takes the samples that pass.
     *
     * @param <V> the view
     */
    @FunctionalInterface
    public interface Handler<V> {
        /** Both arguments are valid only during the call. The transform leads from the sample's frame to the target. */
        void onSample(V view, RigidTransform transform);
    }

    private static final Duration MAX_TOLERANCE = Duration.ofDays(1);

    private final CallbackGroup group;
    private final String topic;
    private final DataReader<V> reader;
    private final Function<? super V, Header.View> header;
    private int queueSize = 10;
    private long toleranceNs;
    private volatile @Nullable TransformGate<V> gate;

    private TransformFilter(
            CallbackGroup group, String topic, DataReader<V> reader, Function<? super V, Header.View> header) {
        this.group = group;
        this.topic = topic;
        this.reader = reader;
        this.header = header;
    }

    /**
     * Subscribes. Nothing is taken from the subscription until the start.
     *
     * @param group a node, or the callback group of a node that the handler is to run in
     * @param header such as {@code LaserScan.View::header}
     */
    public static <V> TransformFilter<V> open(
            CallbackGroup group,
            String topic,
            DataType<?, V, ?> type,
            Qos qos,
            Function<? super V, Header.View> header) {
        Node node = GroupInternals.of(group).node();
        return new TransformFilter<>(group, node.resolveTopicName(topic), node.subscription(topic, type, qos), header);
    }

    /** Sets how many samples may wait, from 1 to 250. The default is 10. Call it before the start. */
    public synchronized TransformFilter<V> queueSize(int samples) {
        requireUnstarted();
        queueSize = StampedQueue.checkedLimit(samples);
        return this;
    }

    /** Also waits for the transform so long after each stamp, such as at the end of a scan. Call it before the start. */
    public synchronized TransformFilter<V> tolerance(Duration afterStamp) {
        if (afterStamp.isNegative() || afterStamp.compareTo(MAX_TOLERANCE) > 0) {
            throw new IllegalArgumentException("The tolerance must be from zero to a day, not " + afterStamp);
        }
        requireUnstarted();
        toleranceNs = afterStamp.toNanos();
        return this;
    }

    public synchronized TransformFilter<V> start(TransformBuffer buffer, String target, Handler<V> handler) {
        if (!FrameNames.isValid(target)) {
            throw new IllegalArgumentException(
                    "The target frame's name must have from 1 to " + FrameNames.MAX_LENGTH + " characters");
        }
        requireUnstarted();
        var route = new TransformGate.Route(topic, buffer, target, toleranceNs);
        var started = new TransformGate<>(group, reader, header, route, queueSize, handler);
        gate = started;
        started.open();
        return this;
    }

    /** Called from the handler, gives the information about its sample. */
    public SampleInfo info() {
        return started().shown().info();
    }

    /** Called from the handler, keeps its sample for longer. The caller must close the sample. */
    public Sample<V> retain() {
        return started().retain();
    }

    /** The samples that were received and given up. */
    public long dropped() {
        TransformGate<V> started = gate;
        return started == null ? 0 : started.dropped();
    }

    /** The subscription, for its matches and its counters of what was lost on the way here. */
    public Endpoint subscription() {
        return reader;
    }

    /** Closes the subscription and drops the samples that wait. A handler that has begun runs to its end. */
    @Override
    public synchronized void close() {
        reader.close();
        TransformGate<V> started = gate;
        if (started != null) {
            started.close();
        }
    }

    private TransformGate<V> started() {
        TransformGate<V> started = gate;
        if (started == null) {
            throw new IllegalStateException("The filter has not started");
        }
        return started;
    }

    private void requireUnstarted() {
        if (reader.isClosed() || gate != null) {
            throw new IllegalStateException("The filter " + (reader.isClosed() ? "is closed" : "has started already"));
        }
    }
}
