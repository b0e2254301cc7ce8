package dev.gyre.internal.rtps.writer;

import dev.gyre.Qos;
import dev.gyre.internal.rtps.Route;

/**
 * When to ask a destination's readers for acknowledgments. An answer costs the reader a system call, so HEARTBEATs ride
 * on data and are paced, but they come often enough that neither the window nor the history fills while all is well.
 *
 * <p>Other vendors' readers ask for a repair only after a HEARTBEAT. Gyre's ask when a later sample shows the hole, so a
 * steady stream to them needs far fewer.
 */
final class HeartbeatPolicy {
    /** Streams have round periods, so this is not one: jitter would decide which sample has the HEARTBEAT. */
    private static final long PIGGYBACK_INTERVAL_NS = 3_700_000;

    /**
     * Longer than the piggyback interval, so that a steady stream never has a HEARTBEAT sent on its own. It counts from
     * a write, so a round one would wake the agent just as a later sample is written.
     */
    private static final long TIMER_INTERVAL_NS = 4_700_000;

    /** For a steady stream to Gyre's readers. At 1 kHz it leaves 97% of the samples with no answer to send or receive. */
    private static final long STEADY_INTERVAL_NS = 31_700_000;

    private static final int MAX_BACKOFF_SHIFT = 7;
    private static final int CROWDS_BACKOFF_SHIFT = 3;
    private static final int HEARTBEATS_PER_LIMIT = 4;

    private final long maxBytesBetween;
    private final long maxSamplesBetween;
    private final long depth;
    private final boolean isKeyed;
    private boolean doReadersSeeHoles;

    /** The last write of a steady stream to such readers, or else long ago. */
    private long steadyNs;

    private long pushedNs;
    private long sentNs;
    private long announcedSn;
    private long bytesSince;
    private int backoffShift;

    HeartbeatPolicy(Qos qos, boolean isKeyed, Route route, long lastSentSn) {
        maxBytesBetween = Math.min(route.window(), qos.maxBytes()) / HEARTBEATS_PER_LIMIT;
        maxSamplesBetween = Math.max(1, qos.maxSamples() / HEARTBEATS_PER_LIMIT);
        depth = qos.isKeepAll() ? Integer.MAX_VALUE : qos.depth();
        this.isKeyed = isKeyed;
        announcedSn = lastSentSn;
    }

    void onDataSent(long cost) {
        bytesSince += cost;
    }

    boolean isDueByVolume(long lastSentSn) {
        return hasNews(lastSentSn) && (bytesSince >= maxBytesBetween || lastSentSn - announcedSn >= maxSamplesBetween);
    }

    /** Notes that data has just been sent, and returns whether a HEARTBEAT is to go with it. */
    boolean onPushed(long lastSentSn, long nowNs) {
        boolean isSteady = doReadersSeeHoles && nowNs - pushedNs < PIGGYBACK_INTERVAL_NS;
        pushedNs = nowNs;
        steadyNs = isSteady ? nowNs : 0;
        boolean canWait = isSteady && !isAboutToReplace(lastSentSn - announcedSn);
        return nowNs - sentNs >= (canWait ? STEADY_INTERVAL_NS : PIGGYBACK_INTERVAL_NS);
    }

    /** Until when a small sample with this number would have no HEARTBEAT go with it, by {@link #onPushed}. */
    long quietUntilNs(long sn) {
        boolean canWait = doReadersSeeHoles && !isAboutToReplace(sn - announcedSn);
        long steadyUntilNs = canWait ? Math.min(pushedNs + PIGGYBACK_INTERVAL_NS, sentNs + STEADY_INTERVAL_NS) : 0;
        boolean isNearVolume = sn - announcedSn >= maxSamplesBetween || 2 * bytesSince >= maxBytesBetween;
        return isNearVolume ? 0 : Math.max(sentNs + PIGGYBACK_INTERVAL_NS, steadyUntilNs);
    }

    boolean hasNews(long lastSentSn) {
        return lastSentSn > announcedSn;
    }

    /** For the crowd see {@link Plane#crowdOf}. The round trip may be 0. */
    long timerNs(int crowd, long roundTripNs) {
        long longestNs = TIMER_INTERVAL_NS * Math.max(1 << MAX_BACKOFF_SHIFT, crowd << CROWDS_BACKOFF_SHIFT);
        long timerNs = sentNs + Math.min((TIMER_INTERVAL_NS * crowd) << backoffShift, longestNs);
        return Math.max(Math.max(timerNs, sentNs + roundTripNs * 3 / 2), steadyNs + TIMER_INTERVAL_NS);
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

    boolean doReadersSeeHoles() {
        return doReadersSeeHoles;
    }

    /** Every reliable reader is Gyre's, and has answered. */
    void onReadersSeeHoles() {
        doReadersSeeHoles = true;
    }

    void onNewReader() {
        doReadersSeeHoles = false;
        steadyNs = 0;
        sentNs = 0;
        backoffShift = 0;
    }

    /**
     * Whether an answer now could keep a keep-last history from replacing samples that are not acknowledged. It cannot if
     * the history has already turned over twice, which is known only if it has one instance.
     */
    private boolean isAboutToReplace(long unannounced) {
        return 4 * unannounced >= 3 * depth && (isKeyed || unannounced <= 2 * depth);
    }
}
