package dev.gyre.internal.ros2.testing;

import dev.gyre.internal.runtime.Clock;
import dev.gyre.ros2.testing.TestRos;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that stands still until it is set. */
final class ManualClock implements Clock {
    private static final long ORIGIN_NS = TimeUnit.HOURS.toNanos(1);
    private static final long EPOCH_OFFSET_NS = TimeUnit.SECONDS.toNanos(TestRos.START.getEpochSecond()) - ORIGIN_NS;

    private final AtomicLong readings = new AtomicLong();
    private volatile long nowNs = ORIGIN_NS;

    /** The engine merges writers' samples by their times, so its clock gains a nanosecond at each reading. */
    final Clock ofEngine = new Clock() {
        @Override
        public long nowNs() {
            return nowNs + readings.incrementAndGet();
        }

        @Override
        public long epochNs(long monotonicNs) {
            return ManualClock.this.epochNs(fromEngine(monotonicNs));
        }
    };

    @Override
    public long nowNs() {
        return nowNs;
    }

    @Override
    public long epochNs(long monotonicNs) {
        return monotonicNs + EPOCH_OFFSET_NS;
    }

    long fromEngine(long engineNs) {
        return engineNs - readings.get();
    }

    /** The time after a delay, or the end of time. */
    long after(long delayNs) {
        return nowNs + Math.min(delayNs, Long.MAX_VALUE - nowNs);
    }

    void set(long laterNs) {
        nowNs = laterNs;
    }
}
