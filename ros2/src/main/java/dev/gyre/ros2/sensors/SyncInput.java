package dev.gyre.ros2.sensors;

import dev.gyre.DataReader;
import dev.gyre.Endpoint;
import dev.gyre.Sample;
import dev.gyre.SampleInfo;
import dev.gyre.internal.ros2.sync.StampedQueue;
import dev.gyre.internal.ros2.wire.Stamps;
import java.time.Duration;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One topic of a {@link Synchronizer}. While the handler runs, it shows that topic's member of the set.
 *
 * @param <V> the view
 */
public final class SyncInput<V> {
    private static final Duration MAX_PERIOD = Duration.ofDays(1);

    final StampedQueue<V> queue;
    final String topic;
    long minPeriodNs;

    private final Synchronizer owner;
    private final DataReader<V> reader;
    private final ToLongFunction<? super V> stamp;

    /** Taken from the reader, and not yet in the queue. */
    private @Nullable Sample<V> next;

    private long nextNs;
    private boolean hasReceived;
    private @Nullable Sample<V> member;
    private long memberNs;

    SyncInput(Synchronizer owner, String topic, DataReader<V> reader, ToLongFunction<? super V> stamp, int queueSize) {
        this.owner = owner;
        this.topic = topic;
        this.reader = reader;
        this.stamp = stamp;
        this.queue = new StampedQueue<>(queueSize);
    }

    /**
     * Promises that this topic's stamps are at least so far apart. An approximate set then need not wait for the topic's
     * next sample to rule out a better one. Call it before the start.
     */
    public SyncInput<V> minPeriod(Duration period) {
        if (period.isNegative() || period.compareTo(MAX_PERIOD) > 0) {
            throw new IllegalArgumentException("The shortest period must be from zero to a day, not " + period);
        }
        owner.requireUnstarted();
        minPeriodNs = period.toNanos();
        return this;
    }

    /** The sample where it lies. It is valid until the handler returns. */
    public V view() {
        return member().view();
    }

    public SampleInfo info() {
        return member().info();
    }

    public long stampNs() {
        member();
        return memberNs;
    }

    /** Takes the sample out of the set, to outlive the handler. The caller must close it. */
    public Sample<V> retain() {
        Sample<V> sample = member();
        member = null;
        return sample;
    }

    /** The samples that were received and given up without being in a set. Any thread may ask. */
    public long dropped() {
        return queue.dropped();
    }

    /** The subscription, for its matches and its counters of what was lost on the way here. */
    public Endpoint subscription() {
        return reader;
    }

    /** Takes the next sample from the reader unless it has one, and returns whether there is one. */
    boolean hasNext() {
        Sample<V> taken = next == null ? reader.take() : null;
        if (taken != null) {
            try {
                nextNs = stamp.applyAsLong(taken.view());
            } catch (RuntimeException e) {
                queue.drop(taken);
                throw e;
            }
            next = taken;
            hasReceived = true;
        }
        return next != null;
    }

    long nextNs() {
        return nextNs;
    }

    void enqueueNext() {
        queue.add(Objects.requireNonNull(next), nextNs);
        next = null;
    }

    void dropNext() {
        if (next != null) {
            queue.drop(next);
            next = null;
        }
    }

    void show(int index) {
        memberNs = queue.stampNs(index);
        member = queue.remove(index);
    }

    void release() {
        if (member != null) {
            retain().close();
        }
    }

    String describe() {
        if (hasReceived) {
            return topic + " is at " + Stamps.seconds(nextNs);
        }
        return topic + (reader.matched() == 0 ? " has no publisher that matches" : " has sent nothing");
    }

    private Sample<V> member() {
        if (member == null) {
            throw new IllegalStateException(
                    topic + " has a sample only while the synchronizer's handler runs, and until it is retained");
        }
        return member;
    }
}
