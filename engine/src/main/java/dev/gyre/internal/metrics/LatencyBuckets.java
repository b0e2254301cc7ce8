package dev.gyre.internal.metrics;

/**
 * The histogram in a metrics record: 16 buckets to each power of two, none narrower than 16 ns, up to nine minutes. It
 * is no finer because a host may have thousands in a small {@code /dev/shm}.
 */
public final class LatencyBuckets {
    public static final int COUNT = 512;

    private static final int UNIT_SHIFT = 4;
    private static final int STEP_BITS = 4;

    private LatencyBuckets() {}

    /** Of a time that is not negative. */
    public static int indexOf(long nanos) {
        long units = nanos >>> UNIT_SHIFT;
        int shift = Math.max(0, Long.SIZE - 1 - STEP_BITS - Long.numberOfLeadingZeros(units));
        return Math.min((shift << STEP_BITS) + (int) (units >>> shift), COUNT - 1);
    }

    /** A bucket's count, bounded so that the sum of a damaged file's counts cannot overflow. */
    public static long bounded(long count) {
        return Math.clamp(count, 0, Long.MAX_VALUE / COUNT);
    }

    public static long middleNs(int index) {
        int shift = Math.max(0, (index >> STEP_BITS) - 1);
        int steps = index - (shift << STEP_BITS);
        return (2L * steps + 1) << (shift + UNIT_SHIFT - 1);
    }
}
