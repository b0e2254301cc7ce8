package dev.gyre.internal.metrics;

import dev.gyre.Latency;
import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.runtime.Clock;
import org.HdrHistogram.Histogram;

/**
 * Times a reader's samples until they are shown, from their reception and also from their source timestamp. One reading
 * of the clock serves both. Only the thread that takes records.
 */
public final class DeliveryRecorder extends LatencyRecorder {
    private final ClockSkew skew = new ClockSkew();
    private final Clock clock;
    private long heldTimestampNs = RtpsTime.NONE;

    public DeliveryRecorder(MetricsRecord record, Clock clock) {
        super(Latency.RECEIVE_TO_DELIVERY, record);
        this.clock = clock;
    }

    /** {@linkplain #hold Holds} the times of a sample that is about to be shown. */
    public void holdSample(long receptionNs, long sourceTimestampNs) {
        hold(receptionNs, clock.nowNs());
        heldTimestampNs = sourceTimestampNs; // Only now, since holding records the sample before.
    }

    @Override
    public void record(long receptionNs, long shownNs) {
        super.record(receptionNs, shownNs);
        if (heldTimestampNs == RtpsTime.NONE) {
            return;
        }
        long transitNs = clock.epochNs(receptionNs) - heldTimestampNs;
        long ageNs = transitNs + shownNs - receptionNs;
        if (!ClockSkew.isAhead(ageNs)) {
            record.addSourceLatency(Math.max(0, ageNs));
        }
        if (skew.onSample(receptionNs, transitNs, ageNs)) {
            record.setClockSkew(skew.skewNs());
        }
    }

    @Override
    public Histogram copy(Latency wanted) {
        return wanted == Latency.SOURCE_TO_DELIVERY ? histogramOf(record.sourceLatencies()) : super.copy(wanted);
    }
}
