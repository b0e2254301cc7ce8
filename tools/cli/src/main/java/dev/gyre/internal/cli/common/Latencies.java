package dev.gyre.internal.cli.common;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SingleWriterRecorder;

/** Nanoseconds that one thread records and another reports, with the warm-up kept apart. */
public final class Latencies {
    private static final long MAX_NS = TimeUnit.HOURS.toNanos(1);
    private static final int DIGITS = 3;

    private final SingleWriterRecorder recorder = new SingleWriterRecorder(MAX_NS, DIGITS);
    private final Histogram interval = new Histogram(MAX_NS, DIGITS);
    private final Histogram warmUp = new Histogram(MAX_NS, DIGITS);
    private final Histogram steady = new Histogram(MAX_NS, DIGITS);

    public Latencies() {
        // The recorder makes its second histogram at the first swap.
        recorder.getIntervalHistogramInto(interval);
    }

    public void record(long nanos) {
        recorder.recordValue(Math.clamp(nanos, 0, MAX_NS));
    }

    /** What was recorded since the last call. It is valid until the next. */
    public Histogram nextInterval(boolean isWarm) {
        recorder.getIntervalHistogramInto(interval);
        (isWarm ? steady : warmUp).add(interval);
        return interval;
    }

    /** The intervals after the warm-up, or those of the warm-up if nothing came after it. */
    public Histogram total() {
        return outlastedWarmUp() ? steady : warmUp;
    }

    public boolean outlastedWarmUp() {
        return steady.getTotalCount() > 0;
    }
}
