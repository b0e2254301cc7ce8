package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Task;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/**
 * The monotonic clock, and the wall clock as an offset from it, so that a write reads the time once. The two run at the
 * same rate. As a task it follows a step of the wall clock within a second, or one under a millisecond within a minute.
 */
public final class SystemClock extends Task implements Clock {
    private static final long CHECK_INTERVAL_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long MEASURE_INTERVAL_NS = TimeUnit.MINUTES.toNanos(1);

    /** A smaller difference is noise, and following it could turn timestamps back. */
    private static final long MIN_STEP_NS = 20_000;

    private static final int READINGS = 8;

    /** On Linux, where the reading is never negative, it is the same for every process, so rings can be merged by time. */
    private static final long ORIGIN_NS = Math.min(System.nanoTime(), 0) - TimeUnit.HOURS.toNanos(1);

    private volatile long epochOffsetNs = measureOffset();
    private volatile long steppedNs;
    private long measuredNs = nowNs();

    SystemClock() {}

    public static long monotonicNs() {
        return System.nanoTime() - ORIGIN_NS;
    }

    @Override
    public long nowNs() {
        return monotonicNs();
    }

    @Override
    public long epochNs(long monotonicNs) {
        return monotonicNs + epochOffsetNs;
    }

    @Override
    public boolean isSteadySince(long monotonicNs) {
        return steppedNs < monotonicNs && !hasStepped();
    }

    @Override
    protected long run(long nowNs) {
        if (hasStepped() || nowNs - measuredNs >= MEASURE_INTERVAL_NS) {
            long offsetNs = measureOffset();
            if (Math.abs(offsetNs - epochOffsetNs) >= MIN_STEP_NS) {
                steppedNs = nowNs();
                epochOffsetNs = offsetNs;
            }
            measuredNs = nowNs;
        }
        return nowNs + CHECK_INTERVAL_NS;
    }

    /** Only the wall clock's reading in milliseconds makes no garbage. */
    private boolean hasStepped() {
        long beforeMs = TimeUnit.NANOSECONDS.toMillis(epochNs(nowNs()));
        long wallMs = System.currentTimeMillis();
        return wallMs < beforeMs - 1 || wallMs > TimeUnit.NANOSECONDS.toMillis(epochNs(nowNs())) + 1;
    }

    /** A pause between the two readings only lowers the result, so the highest is the truest. */
    private long measureOffset() {
        long bestNs = Long.MIN_VALUE;
        for (int i = 0; i < READINGS; i++) {
            Instant wall = Instant.now();
            long monotonicNs = nowNs();
            bestNs = Math.max(bestNs, ChronoUnit.NANOS.between(Instant.EPOCH, wall) - monotonicNs);
        }
        return bestNs;
    }
}
