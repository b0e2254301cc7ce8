package dev.gyre.internal.cli.perf;

import dev.gyre.internal.cli.common.HistogramLog;
import dev.gyre.internal.cli.common.Latencies;
import dev.gyre.internal.cli.common.Results;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;

/** The round trips that a hot thread has timed. */
public final class RoundTrips implements Measurement {
    private final Latencies latencies = new Latencies();
    private final AtomicLong count = new AtomicLong();
    private final HistogramLog log;

    public RoundTrips() {
        this(HistogramLog.open(null));
    }

    RoundTrips(HistogramLog log) {
        this.log = log;
    }

    public void record(long nanos) {
        latencies.record(nanos);
        count.setRelease(count.getPlain() + 1);
    }

    @Override
    public long samples() {
        return count.getAcquire();
    }

    @Override
    public void report(Results line, boolean isWarm) {
        addPercentiles(line, nextInterval(isWarm));
    }

    @Override
    public void summarize(Results summary, boolean isWarm) {
        nextInterval(isWarm);
        Histogram total = latencies.total();
        if (!latencies.outlastedWarmUp()) {
            log.append(total);
        }
        addPercentiles(summary.count("round_trips", total.getTotalCount()), total);
    }

    private Histogram nextInterval(boolean isWarm) {
        Histogram interval = latencies.nextInterval(isWarm);
        if (isWarm) {
            log.append(interval);
        }
        return interval;
    }

    private static void addPercentiles(Results results, Histogram histogram) {
        results.micros("p50_us", histogram.getValueAtPercentile(50))
                .micros("p99_us", histogram.getValueAtPercentile(99))
                .micros("p999_us", histogram.getValueAtPercentile(99.9))
                .micros("max_us", histogram.getMaxValue());
    }
}
