package dev.gyre.internal.cli.flow;

import dev.gyre.internal.metrics.ClockSkew;
import java.util.Map;

/**
 * All that is known of a topic's flow so far, in memory that does not grow with the run. A {@code nowNs} is from the
 * run's start, by the monotonic clock. One thread uses it.
 */
public final class Measurement {
    /** The figures of one part of the run. The measurement does not touch them again. */
    public record Interval(Flow flow, long lost, long dropped, long clockSkewNs) {
        public Map<String, Object> figures() {
            return withSkew(flow.figures(lost, dropped), clockSkewNs);
        }
    }

    private enum Phase {
        /** Samples are waiting for a JVM that is still loading its classes. */
        STARTING,
        CAUGHT_UP,
        STEADY
    }

    /** A backlog that lasts longer is not put down to the start. */
    private static final long MAX_START_NS = 1_000_000_000;

    final Timeline ages = new Timeline();
    final Timeline periods = new Timeline();

    /** A value for each interval that missed samples. */
    final Timeline misses = new Timeline();

    private final ClockSkew skew = new ClockSkew();
    private final Flow total = new Flow();
    private Flow recent = new Flow();
    private Phase phase = Phase.STARTING;
    private long firstSampleNs;
    private long lastArrivalNs;
    private long lengthNs;
    private long lost;
    private long dropped;

    /** The greatest so far, since any spoils the whole run's ages. */
    private long clockSkewNs;

    public Measurement() {}

    /** The source timestamp and the reception time are the wall clock's, and the sample has waited since the second. */
    public void add(long nowNs, int length, long sourceTimestampNs, long receptionNs, long waitedNs) {
        if (total.samples() == 0) {
            firstSampleNs = nowNs;
        } else if (phase == Phase.CAUGHT_UP) {
            phase = Phase.STEADY;
            total.forgetTimes();
            ages.clear();
            periods.clear();
        } else if (phase == Phase.STARTING && nowNs - firstSampleNs > MAX_START_NS) {
            phase = Phase.STEADY;
        }
        long transitNs = receptionNs - sourceTimestampNs;
        long arrivalNs = Math.max(receptionNs, lastArrivalNs);
        if (total.samples() > 0) {
            total.addPeriod(arrivalNs - lastArrivalNs);
            recent.addPeriod(arrivalNs - lastArrivalNs);
            periods.add(nowNs, arrivalNs - lastArrivalNs);
        }
        lastArrivalNs = arrivalNs;
        long ageNs = transitNs + waitedNs;
        total.addSample(length, ageNs);
        recent.addSample(length, ageNs);
        ages.add(nowNs, ageNs);
        if (skew.onSample(nowNs - waitedNs, transitNs, ageNs) && Math.abs(skew.skewNs()) > Math.abs(clockSkewNs)) {
            clockSkewNs = skew.skewNs();
        }
    }

    /** Says that no sample is waiting. The times of those that waited for the start leave the total, once another comes. */
    public void onCaughtUp() {
        if (phase == Phase.STARTING && hasSamples()) {
            phase = Phase.CAUGHT_UP;
        }
    }

    /** Ends an interval and begins the next. The counts are the run's. */
    public Interval endInterval(long nowNs, long lostInAll, long droppedInAll) {
        var ended =
                new Interval(recent, Math.max(0, lostInAll - lost), Math.max(0, droppedInAll - dropped), skew.skewNs());
        if (ended.lost() + ended.dropped() > 0) {
            misses.add((lengthNs + nowNs) / 2, ended.lost() + ended.dropped());
        }
        lost += ended.lost();
        dropped += ended.dropped();
        lengthNs = nowNs;
        recent = new Flow();
        return ended;
    }

    /** The whole run. Its flow goes on changing. */
    public Interval total() {
        return new Interval(total, lost, dropped, clockSkewNs);
    }

    public boolean hasSamples() {
        return total.samples() > 0;
    }

    long lengthNs() {
        return lengthNs;
    }

    private static Map<String, Object> withSkew(Map<String, Object> figures, long skewNs) {
        if (skewNs != 0) {
            figures.put("clock_skew_ms", Flow.millis((double) skewNs));
        }
        return figures;
    }
}
