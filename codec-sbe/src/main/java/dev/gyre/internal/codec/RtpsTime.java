package dev.gyre.internal.codec;

/**
 * Times and durations on the wire: seconds, and a fraction in units of 2^-32 s. Fractions are rounded up when written
 * and to the nearest when read, so a value survives the trip whichever way its sender rounded.
 */
public final class RtpsTime {
    /** No timestamp. */
    public static final long NONE = Long.MIN_VALUE;

    public static final long INFINITE_NS = Long.MAX_VALUE;

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private static final long INVALID_SECONDS = 0xffff_ffffL;

    /** The seconds are unsigned, and their highest value marks an invalid time. */
    public static final long MAX_TIMESTAMP_NS = INVALID_SECONDS * NANOS_PER_SECOND - 1;

    private RtpsTime() {}

    public static long seconds(long nanos) {
        return nanos / NANOS_PER_SECOND;
    }

    /** Of a time that is not negative. */
    public static long fraction(long nanos) {
        return (((nanos % NANOS_PER_SECOND) << 32) + NANOS_PER_SECOND - 1) / NANOS_PER_SECOND;
    }

    /** As {@link #toNanos}, or {@link #NONE} for an invalid time. */
    static long timestampNs(long seconds, long fraction) {
        return seconds == INVALID_SECONDS ? NONE : toNanos(seconds, fraction);
    }

    public static long toNanos(long seconds, long fraction) {
        return seconds * NANOS_PER_SECOND + ((fraction * NANOS_PER_SECOND + (1L << 31)) >>> 32);
    }
}
