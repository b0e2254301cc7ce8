package dev.gyre.internal.rtps.reader;

import java.util.Arrays;

/** When a reader may ask a writer for repairs: soon, but not again while the answer may be on its way. */
final class NackPolicy {
    private static final long MIN_INTERVAL_NS = 3_000_000;
    private static final long MAX_INTERVAL_NS = 2_000_000_000;
    private static final int MAX_BACKOFF_SHIFT = 10;
    private static final long UNKNOWN = Long.MAX_VALUE;

    /** Times from a request to its repair. Loss only ever lengthens one, so the shortest is the round trip. */
    private final long[] repairTimesNs = new long[4];

    private int nextRepairTime;
    private long roundTripNs = UNKNOWN;
    private long timedFirstSn;
    private long timedLastSn;
    private long timedFromNs = UNKNOWN;

    private long sentNs;
    private long askedUpToSn;
    private int backoffShift = -1;

    NackPolicy() {
        Arrays.fill(repairTimesNs, UNKNOWN);
    }

    /** When the next request may go, given the first change that is missing and {@link Plane#crowdOf the crowd}. */
    long allowedNs(long firstMissingSn, int crowd) {
        long firstIntervalNs = Math.max(intervalNs(), MIN_INTERVAL_NS * crowd);
        return firstMissingSn > askedUpToSn
                ? 0
                : sentNs + Math.min(firstIntervalNs << Math.max(0, backoffShift), MAX_INTERVAL_NS);
    }

    void onSent(long firstAskedSn, long lastAskedSn, long nowNs) {
        // A repeated request is timed too if the answer to the last is overdue, or one slow repair could set the pace.
        boolean isOverdue = roundTripNs == UNKNOWN ? firstAskedSn != timedFirstSn : intervalNs() > MIN_INTERVAL_NS;
        if (firstAskedSn > askedUpToSn || isOverdue) {
            timedFirstSn = firstAskedSn;
            timedLastSn = lastAskedSn;
            timedFromNs = nowNs;
        }
        sentNs = nowNs;
        askedUpToSn = lastAskedSn;
        backoffShift = Math.min(backoffShift + 1, MAX_BACKOFF_SHIFT);
    }

    /** Something new has arrived of a change, or word that it will never come. */
    void onArrival(long sn, long nowNs) {
        if (sn >= timedFirstSn && sn <= timedLastSn && timedFromNs != UNKNOWN) {
            repairTimesNs[nextRepairTime] = Math.min(nowNs - timedFromNs, MAX_INTERVAL_NS);
            nextRepairTime = (nextRepairTime + 1) % repairTimesNs.length;
            timedFromNs = UNKNOWN;
            roundTripNs = UNKNOWN;
            for (long timeNs : repairTimesNs) {
                roundTripNs = Math.min(roundTripNs, timeNs);
            }
        }
    }

    /** Once the round trip is known, requests back off only while the writer is silent. */
    void onWriterHeard() {
        backoffShift = roundTripNs == UNKNOWN ? backoffShift : -1;
    }

    private long intervalNs() {
        return roundTripNs == UNKNOWN ? MIN_INTERVAL_NS : Math.max(MIN_INTERVAL_NS, roundTripNs * 3 / 2);
    }
}
