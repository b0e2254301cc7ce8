package dev.gyre.internal.cli.demo;

import dev.gyre.SampleInfo;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.common.Latencies;
import dev.gyre.internal.cli.common.Results;
import org.HdrHistogram.Histogram;

/** What has arrived from one sensor. The receiving thread counts, and another reports. */
final class Tally {
    private final Latencies latencies = new Latencies();
    private final String samplesKey;
    private final String rateKey;
    private final String medianKey;
    private final String p99Key;
    private final String maxKey;
    private long samples;
    private long lastNumber;
    private long lost;
    private long firstNs;
    private long lastNs;

    Tally(Sensor sensor) {
        String name = sensor.key();
        samplesKey = name + "_samples";
        rateKey = name + "_hz";
        medianKey = name + "_p50_us";
        p99Key = name + "_p99_us";
        maxKey = name + "_max_us";
    }

    void onSample(SampleInfo info) {
        lastNs = EpochClock.nowNs();
        latencies.record(lastNs - info.sourceTimestampNs());
        if (samples++ == 0) {
            firstNs = lastNs;
        } else {
            lost += Math.abs(info.sequenceNumber() - lastNumber - 1);
        }
        lastNumber = info.sequenceNumber();
    }

    boolean hasBegun() {
        return samples > 0;
    }

    /** Leaves what came while the other streams were starting out of the first line. */
    void beginFirstSecond() {
        latencies.nextInterval(false);
    }

    /** Adds the figures of a second that has just ended. */
    void report(Results line, boolean isWarm) {
        Histogram second = latencies.nextInterval(isWarm);
        addPercentiles(line.count(rateKey, second.getTotalCount()), second);
    }

    /** Adds the figures of the whole run, once the receiving thread has ended. */
    void summarize(Results summary, boolean isWarm) {
        latencies.nextInterval(isWarm);
        summary.count(samplesKey, samples).decimal(rateKey, samples < 2 ? 0 : (samples - 1) * 1e9 / (lastNs - firstNs));
        addPercentiles(summary, latencies.total());
        summary.micros(maxKey, latencies.total().getMaxValue());
    }

    /** How far the samples' sequence numbers have strayed from counting up by one. */
    long lost() {
        return lost;
    }

    private void addPercentiles(Results results, Histogram histogram) {
        results.micros(medianKey, histogram.getValueAtPercentile(50))
                .micros(p99Key, histogram.getValueAtPercentile(99));
    }
}
