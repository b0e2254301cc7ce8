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

    /**
     * A reader's: how far its writers' timestamps have lately been ahead of this host's clock, or if negative behind it.
     * Unless it is 0, {@link Latency#SOURCE_TO_DELIVERY} is wrong by about that much. Timestamps count as ahead when a
     * sample is shown more than 50 µs before its own, and as behind when for a second or more every sample has taken
     * over a second to arrive. So 0 does not prove that the clocks agree.
     */
    default long clockSkewNs() {
        return 0;
    }
}
