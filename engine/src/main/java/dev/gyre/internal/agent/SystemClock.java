package dev.gyre.internal.agent;

import dev.gyre.internal.protocol.Clock;
import dev.gyre.internal.protocol.Outbox;
import dev.gyre.internal.protocol.Task;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/**
 * The monotonic clock, and the wall clock as an offset from it, so that a write reads the time once. The two run at the
 * same rate, and as a task it looks every second for a step between them.
 */
final class SystemClock extends Task implements Clock {
    private static final long CHECK_INTERVAL_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long MIN_STEP_NS = 20_000;
    private static final int READINGS = 8;
    private static final int QUICK_READINGS = 2;

    private final long originNs = System.nanoTime() - TimeUnit.HOURS.toNanos(1);
    private volatile long epochOffsetNs = measureOffset(READINGS);

    @Override
    public long nowNs() {
        return System.nanoTime() - originNs;
    }

    @Override
    public long epochNs(long monotonicNs) {
        return monotonicNs + epochOffsetNs;
    }

    @Override
    protected long run(long nowNs, Outbox outbox) {
        // Each reading makes garbage, so a few look for a step, and the others only measure it.
        if (isStep(measureOffset(QUICK_READINGS))) {
            long offsetNs = measureOffset(READINGS);
            epochOffsetNs = isStep(offsetNs) ? offsetNs : epochOffsetNs;
        }
        return nowNs + CHECK_INTERVAL_NS;
    }

    private boolean isStep(long offsetNs) {
        return Math.abs(offsetNs - epochOffsetNs) >= MIN_STEP_NS;
    }

    /** A pause between the two readings only lowers the result, so the highest is the truest. */
    private long measureOffset(int readings) {
        long bestNs = Long.MIN_VALUE;
        for (int i = 0; i < readings; i++) {
            Instant wall = Instant.now();
            long monotonicNs = nowNs();
            bestNs = Math.max(bestNs, ChronoUnit.NANOS.between(Instant.EPOCH, wall) - monotonicNs);
        }
        return bestNs;
    }
}
