package dev.gyre.internal.runtime;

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
}
