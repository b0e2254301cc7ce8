package dev.gyre.internal.metrics;

import dev.gyre.Latency;
import dev.gyre.internal.codec.RtpsTime;
import org.HdrHistogram.Histogram;

/**
 * Times a reader's samples until they are shown, from their reception and also from their source timestamp. One reading
 * of the clock serves both. Only the thread that takes records.
 */
public final class DeliveryRecorder extends LatencyRecorder {
    private final ClockSkew skew = new ClockSkew();

    /** From the held sample's timestamp to its reception, or {@link RtpsTime#NONE} if it has no timestamp. */
    private long transitNs = RtpsTime.NONE;

    public DeliveryRecorder(MetricsRecord record) {
        super(Latency.RECEIVE_TO_DELIVERY, record);
    }

    /** {@linkplain #hold Holds} the times of a sample that is about to be shown. The last two are the wall clock's. */
    public void holdSample(long receptionNs, long shownNs, long receptionTimestampNs, long sourceTimestampNs) {
        hold(receptionNs, shownNs); // It comes first, since it records the sample before.
        transitNs = sourceTimestampNs == RtpsTime.NONE ? RtpsTime.NONE : receptionTimestampNs - sourceTimestampNs;
    }

    @Override
    public void record(long receptionNs, long shownNs) {
        super.record(receptionNs, shownNs);
        if (transitNs == RtpsTime.NONE) {
            return;
        }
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
