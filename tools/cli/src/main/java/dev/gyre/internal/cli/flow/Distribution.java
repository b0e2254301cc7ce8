package dev.gyre.internal.cli.flow;

import java.util.LongSummaryStatistics;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** Times in nanoseconds, to three digits. They can be negative, as ages are when a publisher's clock is ahead. */
final class Distribution {
    private static final int DIGITS = 3;

    /** Growing takes time, so there is room for the usual times from the start. */
    private static final long USUAL_MAX_NS = 10_000_000_000L;

    private final Histogram notNegative = new Histogram(USUAL_MAX_NS, DIGITS);
    private final Histogram negated = new Histogram(DIGITS);
    private final LongSummaryStatistics extremes = new LongSummaryStatistics();

    /** A double, since the ages from a publisher whose clock was never set overflow a sum of longs. */
    private double sum;

    Distribution() {
        notNegative.setAutoResize(true);
    }

    void add(long nanos) {
        (nanos < 0 ? negated : notNegative).recordValue(Math.abs(nanos));
        extremes.accept(nanos);
        sum += (double) nanos;
    }

    long count() {
        return extremes.getCount();
    }

    long min() {
        return extremes.getMin();
    }

    long max() {
        return extremes.getMax();
    }

    double sum() {
        return sum;
    }

    double mean() {
        return count() == 0 ? 0 : sum / (double) count();
    }

    /** The time that this percentage of them do not exceed. There must be some. */
    long percentile(double percent) {
        // The nudge keeps 99.9% of 1,000 from being rounded up to the thousandth.
        long rank = (long) Math.ceil(count() * percent / 100 - 1e-6);
        if (rank <= 1 || rank >= count()) {
            return rank <= 1 ? min() : max();
        }
        long negatives = negated.getTotalCount();
        long nanos = rank > negatives ? ranked(notNegative, rank - negatives) : -ranked(negated, negatives + 1 - rank);
        return Math.clamp(nanos, min(), max());
    }

    /** Those that an HdrHistogram can hold. */
    Histogram notNegative() {
        return notNegative;
    }

    private static long ranked(Histogram histogram, long rank) {
        for (HistogramIterationValue step : histogram.recordedValues()) {
            if (step.getTotalCountToThisValue() >= rank) {
                return histogram.medianEquivalentValue(step.getValueIteratedTo());
            }
        }
        throw new IllegalArgumentException("There is no value of rank " + rank);
    }
}
