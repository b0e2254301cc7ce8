package dev.gyre.ros2.sensors;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.internal.ros2.sync.StampedQueue;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How a {@link Synchronizer} matches. It is immutable: each method returns a changed copy. */
public final class SyncOptions {
    private static final SyncOptions DEFAULTS = new SyncOptions(10, Long.MAX_VALUE, 0.1);

    final int queueSize;
    final long maxIntervalNs;
    final double agePenalty;

    private SyncOptions(int queueSize, long maxIntervalNs, double agePenalty) {
        this.queueSize = queueSize;
        this.maxIntervalNs = maxIntervalNs;
        this.agePenalty = agePenalty;
    }

    public static SyncOptions defaults() {
        return DEFAULTS;
    }

    /** The samples of each topic that may wait for partners, from 1 to 250. The default is 10. */
    @CheckReturnValue
    public SyncOptions queueSize(int samples) {
        return new SyncOptions(StampedQueue.checkedLimit(samples), maxIntervalNs, agePenalty);
    }

    /** The most by which the stamps of an approximate set may differ. By default there is no limit, as in ROS. */
    @CheckReturnValue
    public SyncOptions maxInterval(Duration interval) {
        if (interval.isNegative()) {
            throw new IllegalArgumentException("The longest interval cannot be negative, as " + interval + " is");
        }
        return new SyncOptions(queueSize, TimeUnit.NANOSECONDS.convert(interval), agePenalty);
    }

    /** How much an early approximate set is preferred to a tighter one that is later. The default is 0.1, as in ROS. */
    @CheckReturnValue
    public SyncOptions agePenalty(double penalty) {
        if (!Double.isFinite(penalty) || penalty < 0) {
            throw new IllegalArgumentException("The age penalty must be finite and not negative, not " + penalty);
        }
        return new SyncOptions(queueSize, maxIntervalNs, penalty);
    }
}
