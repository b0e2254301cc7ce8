package dev.gyre.internal.rtps.writer;

import dev.gyre.Qos;
import dev.gyre.internal.rtps.Route;

/**
 * When to ask a destination's readers for acknowledgments. An answer costs the reader a system call, so HEARTBEATs ride
 * on data and are paced, but they come often enough that neither the window nor the history fills while all is well.
 */
final class HeartbeatPolicy {
    /** Streams have round periods, so this is not one: jitter would decide which sample has the HEARTBEAT. */
    private static final long PIGGYBACK_INTERVAL_NS = 3_700_000;

    /**
     * Longer than the piggyback interval, so that a steady stream never has a HEARTBEAT sent on its own. It counts from
     * a write, so a round one would wake the agent just as a later sample is written.
     */
    private static final long TIMER_INTERVAL_NS = 4_700_000;

    private static final int MAX_BACKOFF_SHIFT = 7;
    private static final int CROWDS_BACKOFF_SHIFT = 3;
    private static final int HEARTBEATS_PER_LIMIT = 4;

    private final long maxBytesBetween;
    private final long maxSamplesBetween;
    private long sentNs;
    private long announcedSn;
    private long bytesSince;
    private int backoffShift;

    HeartbeatPolicy(Qos qos, Route route, long lastSentSn) {
        maxBytesBetween = Math.min(route.window(), qos.maxBytes()) / HEARTBEATS_PER_LIMIT;
        maxSamplesBetween = Math.max(1, qos.maxSamples() / HEARTBEATS_PER_LIMIT);
        announcedSn = lastSentSn;
    }

    void onDataSent(long cost) {
        bytesSince += cost;
    }

    boolean isDueByVolume(long lastSentSn) {
        return hasNews(lastSentSn) && (bytesSince >= maxBytesBetween || lastSentSn - announcedSn >= maxSamplesBetween);
    }

    boolean mayPiggyback(long nowNs) {
        return nowNs - sentNs >= PIGGYBACK_INTERVAL_NS;
    }

    boolean hasNews(long lastSentSn) {
        return lastSentSn > announcedSn;
    }

    /** See {@link Plane#crowdOf}. */
    long timerNs(int crowd) {
        long longestNs = TIMER_INTERVAL_NS * Math.max(1 << MAX_BACKOFF_SHIFT, crowd << CROWDS_BACKOFF_SHIFT);
        return sentNs + Math.min((TIMER_INTERVAL_NS * crowd) << backoffShift, longestNs);
    }

    void onSent(long lastSentSn, long nowNs) {
        backoffShift = hasNews(lastSentSn) ? 0 : Math.min(backoffShift + 1, MAX_BACKOFF_SHIFT);
        sentNs = nowNs;
        announcedSn = lastSentSn;
        bytesSince = 0;
    }

    /** A reader has moved on or wants something, so it is worth asking again soon. */
    void onProgress() {
        backoffShift = 0;
    }

    void onNewReader() {
        sentNs = 0;
        backoffShift = 0;
    }
}
