package dev.gyre;

import org.HdrHistogram.Histogram;

/** The running totals of a participant, a writer or a reader. Any thread may read them at any time. */
public interface Metrics {
    /** A counter that belongs to another kind of entity reads 0. */
    long count(Counter counter);

    /**
     * A copy of a histogram of nanoseconds, each known to within 8 ns or about 4%. It times at most one event every 20 µs. One that
     * belongs to another kind of entity is empty.
     */
    Histogram histogram(Latency latency);
}
