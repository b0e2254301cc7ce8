package dev.gyre.internal.rtps.rate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * The round trip with no queue: the shortest of this period and the last, as in LEDBAT. A <em>certain</em> round trip can
 * be too long, if the peer was busy. Any other can also be too short, if its answer was to an earlier HEARTBEAT.
 */
final class BaseRoundTrip {
    /** So many round trips in a row under half the base are believed, though none is certain. */
    private static final int SHORT_TRIPS = 3;

    /** Two round trips that differ by less have met no growing queue. */
    private static final long STEADY_NS = MILLISECONDS.toNanos(2);

    private static final long UNKNOWN = Long.MAX_VALUE;

    private long baseNs = UNKNOWN;
    private long nextBaseNs = UNKNOWN;
    private boolean hasCertainTrip;
    private int shortTrips;
    private int trips;
    private long lastTripNs;

    /** It is 0 until a round trip has been timed. */
    long get() {
        return baseNs == UNKNOWN ? 0 : baseNs;
    }

    void onRoundTrip(long tripNs, boolean isCertain) {
        // The HEARTBEATs of a new match are often still on their way when the first is timed.
        if (trips == 2 && !hasCertainTrip && Math.abs(tripNs - lastTripNs) < STEADY_NS) {
            baseNs = lastTripNs;
            nextBaseNs = lastTripNs;
        }
        trips = Math.min(trips + 1, 3);
        lastTripNs = tripNs;
        if (isCertain && !hasCertainTrip) {
            hasCertainTrip = true;
            nextBaseNs = tripNs;
        }
        shortTrips = tripNs < baseNs / 2 ? shortTrips + 1 : 0;
        if (isCertain || !hasCertainTrip || shortTrips == SHORT_TRIPS) {
            baseNs = Math.min(baseNs, tripNs);
            nextBaseNs = Math.min(nextBaseNs, tripNs);
            shortTrips = 0;
        }
    }

    /**
     * Forgets the last period, and returns by how much the base has risen. All of a period's few round trips may have met a
     * peer's pause, so it rises by no more than itself and a margin.
     */
    long endPeriod(long marginNs) {
        long risenNs = nextBaseNs == UNKNOWN ? 0 : Math.min(nextBaseNs - baseNs, baseNs + marginNs);
        baseNs += risenNs;
        nextBaseNs = UNKNOWN;
        return risenNs;
    }
}
