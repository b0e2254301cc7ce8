package dev.gyre.internal.protocol;

import dev.gyre.internal.codec.RtpsTime;

/** The time. Timers and ordering use only the monotonic reading, so a jump of the wall clock does not touch them. */
public interface Clock {
    /** Monotonic, and far enough above zero that zero is long ago. */
    long nowNs();

    /** The wall-clock time, in nanoseconds since 1970, of a monotonic reading. */
    long epochNs(long monotonicNs);

    /** Whether {@link #epochNs} is right for every reading since this one, the wall clock not having stepped. */
    default boolean isSteadySince(long monotonicNs) {
        return true;
    }

    /** When, by the monotonic reading, a lifespan ends that began at a source timestamp, or else now. */
    default long expiryNs(long sourceTimestampNs, long lifespanNs, long nowNs) {
        long ageNs = sourceTimestampNs == RtpsTime.NONE ? 0 : epochNs(nowNs) - sourceTimestampNs;
        return Task.after(nowNs - ageNs, lifespanNs);
    }
}
