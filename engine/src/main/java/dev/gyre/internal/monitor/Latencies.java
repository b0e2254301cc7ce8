package dev.gyre.internal.monitor;

import dev.gyre.internal.metrics.LatencyBuckets;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An immutable histogram of times, each known to within 8 ns or about 3%. */
public final class Latencies {
    private final long[] counts;

    /** The counts are those of the {@link LatencyBuckets}. */
    public Latencies(LongStream counts) {
        this.counts = counts.map(LatencyBuckets::bounded).toArray();
    }

    public long count() {
        return Arrays.stream(counts).sum();
    }

    /** How many events took this long at most. */
    public long countUpTo(long nanos) {
        return IntStream.range(0, counts.length)
                .filter(i -> LatencyBuckets.middleNs(i) <= nanos)
                .mapToLong(i -> counts[i])
                .sum();
    }

    /** The time that all the events took together. */
    public double sumNs() {
        return IntStream.range(0, counts.length)
                .mapToDouble(i -> (double) counts[i] * LatencyBuckets.middleNs(i))
                .sum();
    }

    /** What has been timed since an earlier look at the same histogram. */
    public Latencies since(Latencies earlier) {
        return new Latencies(IntStream.range(0, counts.length).mapToLong(i -> counts[i] - earlier.counts[i]));
    }

    /** The time that this percentage of the events did not exceed, or 0 if there were none. */
    public long percentileNs(double percent) {
        long total = count();
        long left = Math.clamp((long) Math.ceil(total * percent / 100), 1, Math.max(total, 1));
        for (int i = 0; i < counts.length; i++) {
            left -= counts[i];
            if (left <= 0) {
                return LatencyBuckets.middleNs(i);
            }
        }
        return 0;
    }
}
