package dev.gyre.internal.cli.flow;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Values over time, in a fixed number of slices. When the slices run out, each two become one. */
final class Timeline {
    /** The values whose times lay around {@code timeNs}. */
    record Slice(long timeNs, long min, double mean, long max) {}

    private static final int SLICES = 512;

    private final long[] counts = new long[SLICES];
    private final long[] mins = new long[SLICES];
    private final long[] maxes = new long[SLICES];
    private final double[] sums = new double[SLICES];
    private long sliceNs = 1_000_000;

    /** The time is from the timeline's start, and not negative. */
    void add(long timeNs, long value) {
        while (timeNs / sliceNs >= SLICES) {
            widen();
        }
        merge((int) (timeNs / sliceNs), 1, value, value, (double) value);
    }

    void clear() {
        Arrays.fill(counts, 0);
    }

    /** Those that have values. */
    List<Slice> slices() {
        return IntStream.range(0, SLICES)
                .filter(i -> counts[i] > 0)
                .mapToObj(i -> new Slice(i * sliceNs + sliceNs / 2, mins[i], sums[i] / (double) counts[i], maxes[i]))
                .toList();
    }

    private void widen() {
        sliceNs *= 2;
        for (int i = 1; i < SLICES; i++) {
            if (counts[i] > 0) {
                merge(i / 2, counts[i], mins[i], maxes[i], sums[i]);
                counts[i] = 0;
            }
        }
    }

    private void merge(int index, long count, long min, long max, double sum) {
        boolean isFirst = counts[index] == 0;
        counts[index] += count;
        mins[index] = isFirst ? min : Math.min(mins[index], min);
        maxes[index] = isFirst ? max : Math.max(maxes[index], max);
        sums[index] = isFirst ? sum : sums[index] + sum;
    }
}
