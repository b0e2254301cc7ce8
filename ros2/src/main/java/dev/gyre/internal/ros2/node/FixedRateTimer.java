package dev.gyre.internal.ros2.node;

import dev.gyre.internal.ros2.entities.Callback;
import dev.gyre.ros2.Timer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps to its first phase, so that lateness never adds up. */
final class FixedRateTimer implements Timer, Callback {
    private static final Duration MAX_PERIOD = Duration.ofDays(36_500);

    private final AtomicLong missed = new AtomicLong();
    private final long periodNs;
    private final Runnable callback;
    private long dueNs;
    private volatile boolean isClosed;

    FixedRateTimer(Duration period, Runnable callback, long nowNs) {
        if (!period.isPositive() || period.compareTo(MAX_PERIOD) > 0) {
            throw new IllegalArgumentException(
                    "A timer's period must be positive and at most a century, not " + period);
        }
        this.periodNs = period.toNanos();
        this.callback = callback;
        this.dueNs = nowNs + periodNs;
    }

    @Override
    public int run(long nowNs) {
        if (nowNs - dueNs < 0 || isClosed) {
            return 0;
        }
        long skipped = (nowNs - dueNs) / periodNs;
        missed.setRelease(missed.getPlain() + skipped);
        dueNs += (skipped + 1) * periodNs;
        callback.run();
        return 1;
    }

    @Override
    public long delayNs(long nowNs) {
        return dueNs - nowNs;
    }

    @Override
    public long missed() {
        return missed.get();
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public void close() {
        isClosed = true;
    }
}
