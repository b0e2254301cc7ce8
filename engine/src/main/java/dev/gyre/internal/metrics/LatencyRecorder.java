package dev.gyre.internal.metrics;

import dev.gyre.Latency;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Times events into the histogram of a record. When they come fast it times only some, so measuring is nearly free. */
public sealed class LatencyRecorder permits DeliveryRecorder {
    private static final long MIN_INTERVAL_NS = 20_000;
    private static final long MAX_LATENCY_NS = TimeUnit.HOURS.toNanos(1);
    private static final int SIGNIFICANT_DIGITS = 2;

    final MetricsRecord record;

    private final Latency latency;

    /** Threads may race on it: the worst outcome is one more sample. */
    private long nextSampleNs;

    private boolean isHolding;
    private long heldStartNs;
    private long heldEndNs;

    public LatencyRecorder(Latency latency, MetricsRecord record) {
        this.record = record;
        this.latency = latency;
    }

    /** Whether to time an event that began at this time. */
    public boolean isDue(long startNs) {
        return startNs >= nextSampleNs;
    }

    public void record(long startNs, long endNs) {
        nextSampleNs = startNs + MIN_INTERVAL_NS;
        record.addLatency(Math.max(0, endNs - startNs));
    }

    /** As {@link #record}, for one thread at a time, but leaves the work to {@link #flush()}, when nothing waits for it. */
    public void hold(long startNs, long endNs) {
        flush();
        nextSampleNs = startNs + MIN_INTERVAL_NS;
        heldStartNs = startNs;
        heldEndNs = endNs;
        isHolding = true;
    }

    /** Returns whether an event was held. */
    public boolean flush() {
        if (!isHolding) {
            return false;
        }
        isHolding = false;
        record(heldStartNs, heldEndNs);
        return true;
    }

    /** A copy, which is empty if another latency is asked for. */
    public Histogram copy(Latency wanted) {
        return histogramOf(wanted == latency ? record.latencies() : new long[0]);
    }

    /** The counts are those of the {@link LatencyBuckets}. */
    static Histogram histogramOf(long[] counts) {
        var histogram = new Histogram(MAX_LATENCY_NS, SIGNIFICANT_DIGITS);
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                histogram.recordValueWithCount(LatencyBuckets.middleNs(i), counts[i]);
            }
        }
        return histogram;
    }
}
