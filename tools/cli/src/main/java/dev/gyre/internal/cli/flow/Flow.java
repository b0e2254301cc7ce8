package dev.gyre.internal.cli.flow;

import dev.gyre.internal.cli.common.HistogramLog;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** The figures of the samples that came in some time. */
public final class Flow {
    private static final double NS_PER_MS = 1e6;
    private static final double NS_PER_S = 1e9;

    Distribution ages = new Distribution();
    Distribution periods = new Distribution();

    private final LongSummaryStatistics lengths = new LongSummaryStatistics();
    private double squaredDeviations;
    private long negativeAges;

    public Flow() {}

    public void addSample(int length, long ageNs) {
        lengths.accept(length);
        ages.add(ageNs);
        negativeAges += ageNs < 0 ? 1 : 0;
    }

    /** The time from one sample to the next, by Welford's method. */
    public void addPeriod(long periodNs) {
        double before = periodNs - periods.mean();
        periods.add(periodNs);
        squaredDeviations += before * (periodNs - periods.mean());
    }

    public long samples() {
        return lengths.getCount();
    }

    /** Those that need two samples, or one, are left out until there are. */
    public Map<String, Object> figures(long lost, long dropped) {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("samples", samples());
        if (periods.sum() > 0) {
            double seconds = periods.sum() / NS_PER_S;
            figures.put("rate_hz", rounded(periods.count() / seconds));
            figures.put("published_hz", rounded((periods.count() + lost + dropped) / seconds));
            figures.put("bytes_per_s", Math.round(lengths.getAverage() * periods.count() / seconds));
            putPercentiles(figures, "period", periods);
            figures.put("jitter_ms", millis(Math.sqrt(squaredDeviations / periods.count())));
        }
        if (samples() > 0) {
            figures.put("mean_bytes", Math.round(lengths.getAverage()));
            figures.put("age_ms", millis(ages.mean()));
            putPercentiles(figures, "age", ages);
        }
        figures.put("lost", lost);
        figures.put("dropped", dropped);
        return figures;
    }

    /** Logs the ages and the periods, as those of the time between two readings of the wall clock. */
    public void appendTo(HistogramLog log, long startMs, long endMs) {
        log.append(labelled(ages.notNegative(), "age", startMs, endMs));
        log.append(labelled(periods.notNegative(), "period", startMs, endMs));
    }

    /** The samples that a log leaves out. */
    public long negativeAges() {
        return negativeAges;
    }

    /** The samples so far still count, but not their ages and periods. */
    void forgetTimes() {
        ages = new Distribution();
        periods = new Distribution();
        squaredDeviations = 0;
    }

    static BigDecimal millis(double nanos) {
        return rounded(nanos / NS_PER_MS);
    }

    private static Histogram labelled(Histogram histogram, String tag, long startMs, long endMs) {
        histogram.setTag(tag);
        histogram.setStartTimeStamp(startMs);
        histogram.setEndTimeStamp(endMs);
        return histogram;
    }

    private static void putPercentiles(Map<String, Object> figures, String name, Distribution times) {
        figures.put("min_" + name + "_ms", millis((double) times.min()));
        figures.put("p50_" + name + "_ms", millis((double) times.percentile(50)));
        figures.put("p90_" + name + "_ms", millis((double) times.percentile(90)));
        figures.put("p99_" + name + "_ms", millis((double) times.percentile(99)));
        figures.put("p999_" + name + "_ms", millis((double) times.percentile(99.9)));
        figures.put("max_" + name + "_ms", millis((double) times.max()));
    }

    private static BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value).setScale(3, RoundingMode.HALF_UP);
    }
}
