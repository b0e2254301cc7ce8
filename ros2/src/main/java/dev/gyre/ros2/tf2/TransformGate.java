package dev.gyre.ros2.tf2;

import dev.gyre.DataReader;
import dev.gyre.GuardCondition;
import dev.gyre.Sample;
import dev.gyre.Watch;
import dev.gyre.internal.ros2.sync.SampleHolder;
import dev.gyre.internal.ros2.sync.StampedQueue;
import dev.gyre.internal.ros2.time.GroupInternals;
import dev.gyre.ros2.CallbackGroup;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link TransformFilter} that has started.
 *
 * @param <V> the view
 */
final class TransformGate<V> extends SampleHolder {
    record Route(String topic, TransformBuffer buffer, String target, long toleranceNs) {}

    private final RigidTransform transform = new RigidTransform();
    private final StringBuilder frame = new StringBuilder();
    private final DataReader<V> reader;
    private final Function<? super V, Header.View> header;
    private final Route route;
    private final StampedQueue<V> queue;
    private final TransformFilter.Handler<V> handler;
    private final GuardCondition hasNewTransforms;
    private volatile Watch watch = () -> {};
    private @Nullable Sample<V> shown;

    /** While no sample waits, transforms need not wake the executor. It is set before a lookup, so none is missed. */
    private volatile boolean isWaiting;

    TransformGate(
            CallbackGroup group,
            DataReader<V> reader,
            Function<? super V, Header.View> header,
            Route route,
            int queueSize,
            TransformFilter.Handler<V> handler) {
        super(group);
        this.reader = reader;
        this.header = header;
        this.route = route;
        this.queue = new StampedQueue<>(queueSize);
        this.handler = handler;
        this.hasNewTransforms =
                GroupInternals.of(group).parts().endpoints().participant().guardCondition();
    }

    void open() {
        watch = route.buffer.listeners.add(() -> {
            if (isWaiting) {
                hasNewTransforms.set(true);
            }
        });
        start(List.of(reader), hasNewTransforms);
    }

    Sample<V> shown() {
        if (shown == null) {
            throw new IllegalStateException(
                    "A filter has a sample only while its handler runs, and until it is retained");
        }
        return shown;
    }

    Sample<V> retain() {
        Sample<V> sample = shown();
        shown = null;
        return sample;
    }

    long dropped() {
        return queue.dropped();
    }

    @Override
    protected int work() {
        int work = hasNewTransforms.isTriggered() ? passReady() : 0;
        for (Sample<V> sample; work < SAMPLES_PER_TURN && !isClosed() && (sample = reader.take()) != null; work++) {
            enqueue(sample);
            passReady();
            if (queue.isOverfull()) {
                onDropped();
                queue.drop(0);
            }
        }
        return work;
    }

    @Override
    protected void dropAll() {
        queue.dropAll();
        isWaiting = false;
    }

    @Override
    protected void onClosed() {
        watch.close();
    }

    @Override
    protected String describeStall() {
        long stampNs = queue.stampNs(0);
        TransformException failure = route.buffer.failure(route.target, frameOf(0), stampNs);
        if (failure == null) {
            failure = route.buffer.failure(route.target, frameOf(0), stampNs + route.toleranceNs);
        }
        return "Samples of " + route.topic + " are being dropped"
                + (failure == null ? "" : ". " + failure.getMessage());
    }

    private void enqueue(Sample<V> sample) {
        try {
            queue.add(sample, Times.toNanos(header.apply(sample.view()).stamp()));
        } catch (RuntimeException e) {
            queue.drop(sample);
            throw e;
        }
        isWaiting = true;
    }

    private int passReady() {
        hasNewTransforms.set(false);
        int passed = 0;
        for (int index; !isClosed() && (index = firstReady()) >= 0; passed++) {
            pass(index - dropOvertaken(index));
        }
        isWaiting = queue.size() > 0;
        return passed;
    }

    /** Returns -1 if there is none. A transform may arrive during the search, so a find is checked against earlier ones. */
    private int firstReady() {
        int first = -1;
        for (int found = readyBefore(queue.size()); found >= 0; found = readyBefore(found)) {
            first = found;
        }
        return first;
    }

    private int readyBefore(int end) {
        for (int index = 0; index < end; index++) {
            if (isReady(index)) {
                return index;
            }
        }
        return -1;
    }

    /** Sets the transform if it is ready. */
    private boolean isReady(int index) {
        long stampNs = queue.stampNs(index);
        CharSequence source = frameOf(index);
        boolean needsLater = route.toleranceNs > 0 && stampNs != TransformBuffer.LATEST;
        return (!needsLater || route.buffer.canTransform(route.target, source, stampNs + route.toleranceNs))
                && route.buffer.tryLookup(route.target, source, stampNs, transform);
    }

    /** Drops the samples of the ready one's frame that came before it and are not ready, and returns how many. */
    private int dropOvertaken(int ready) {
        CharSequence source = frameOf(ready);
        int dropped = 0;
        for (int i = ready - 1; i >= 0; i--) {
            if (header.apply(queue.get(i).view()).frameId().contentEquals(source)) {
                queue.drop(i);
                dropped++;
            }
        }
        return dropped;
    }

    private void pass(int index) {
        onDelivered();
        shown = queue.remove(index);
        try {
            handler.onSample(shown.view(), transform);
        } catch (RuntimeException | Error e) {
            hasNewTransforms.set(true); // The samples after it may be ready too.
            throw e;
        } finally {
            if (shown != null) {
                retain().close();
            }
        }
    }

    private CharSequence frameOf(int index) {
        frame.setLength(0);
        return header.apply(queue.get(index).view()).frameId().appendTo(frame);
    }
}
