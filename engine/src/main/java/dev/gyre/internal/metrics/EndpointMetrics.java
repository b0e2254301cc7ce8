package dev.gyre.internal.metrics;

import dev.gyre.Counter;
import dev.gyre.Latency;
import dev.gyre.Metrics;
import org.HdrHistogram.Histogram;

/** A writer's or a reader's counters, and its histograms. */
public record EndpointMetrics(Counters counters, LatencyRecorder latency) implements Metrics {
    public static EndpointMetrics ofWriter(MetricsRecord record) {
        return new EndpointMetrics(new Counters(record), new LatencyRecorder(Latency.WRITE, record));
    }

    /** Its latency is a {@link DeliveryRecorder}. */
    public static EndpointMetrics ofReader(MetricsRecord record) {
        return new EndpointMetrics(new Counters(record), new DeliveryRecorder(record));
    }

    @Override
    public long count(Counter counter) {
        return counters.get(counter);
    }

    @Override
    public Histogram histogram(Latency wanted) {
        return latency.copy(wanted);
    }

    @Override
    public long clockSkewNs() {
        return counters.record().clockSkewNs();
    }
}
