package dev.gyre.internal.cli.common;

import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * Nanoseconds since 1970, which never step and cost no garbage. Processes on one host agree to about a microsecond,
 * where Agrona's clock of this kind is a millisecond out.
 */
public final class EpochClock {
    private static final int CALIBRATIONS = 100;
    private static final long OFFSET_NS = calibrate();

    private EpochClock() {}

    public static long nowNs() {
        return System.nanoTime() + OFFSET_NS;
    }

    /** A delay between the two readings only makes the offset smaller, so the largest is the best. */
    private static long calibrate() {
        long best = Long.MIN_VALUE;
        for (int i = 0; i < CALIBRATIONS; i++) {
            Instant wall = Instant.now();
            long monotonicNs = System.nanoTime();
            best = Math.max(best, TimeUnit.SECONDS.toNanos(wall.getEpochSecond()) + wall.getNano() - monotonicNs);
        }
        return best;
    }
}
