package dev.gyre.internal.rtps.rate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gyre.Guid;
import org.jspecify.annotations.Nullable;

/**
 * Times one HEARTBEAT at a time, to its ACKNACK. An ACKNACK does not say what it answers, so a HEARTBEAT is timed only if
 * it is the first to announce a sample, which the answer must then mention, or if no other is on its way.
 */
final class RoundTripTimer {
    /** A reader that is this late has stopped, or the HEARTBEAT was lost. */
    private static final long MAX_ROUND_TRIP_NS = SECONDS.toNanos(2);

    /** Longer than a lost HEARTBEAT takes to replace. */
    private static final long LATE_NS = MILLISECONDS.toNanos(50);

    /** A sample has at most this many HEARTBEATs before the next, so more answers with no progress are not just old. */
    private static final int STUCK_REPEATS = 4;

    private static final long NONE = 0;

    private final RemoteHost host;
    private @Nullable Guid reader;
    private long timedNs = NONE;
    private long lastTimedNs;
    private long timedBytes;

    /** What the answer must mention, or 0 if any answer will do. */
    private long timedSn;

    /** An answer that came too soon after the timed HEARTBEAT to be believed. */
    private long earlyAnswerNs = NONE;

    private long lastMentionedSn = -1;
    private int repeats;
    private long lastSentNs;

    /** From when no earlier HEARTBEAT is likely to be answered. */
    private long clearFromNs;

    private long roundTripNs;

    RoundTripTimer(RemoteHost host) {
        this.host = host;
    }

    /** Whether a HEARTBEAT with no news would be timed, if the last one was at least so long ago. */
    boolean isIdle(long intervalNs, long nowNs) {
        return !isTiming(nowNs) && nowNs >= clearFromNs && nowNs - lastSentNs >= intervalNs;
    }

    /** Whether a HEARTBEAT with news would be timed, and none has been for so long. */
    boolean hasRested(long intervalNs, long nowNs) {
        return !isTiming(nowNs) && nowNs - lastTimedNs >= intervalNs;
    }

    /** The number is that of the sample that goes with it, or 0. */
    void onHeartbeat(Guid to, long newSn, long sentBytes, long nowNs) {
        if (!follows(to)) {
            return;
        }
        if (earlyAnswerNs != NONE && isTiming(nowNs) && nowNs - timedNs > expectedNs(nowNs) * 5 / 4) {
            // No other has followed, so the base is too long: a peer that has just started is slow to answer.
            report(earlyAnswerNs);
        }
        boolean isTimed = newSn == 0 ? isIdle(0, nowNs) : !isTiming(nowNs);
        if (isTimed) {
            reader = to;
            timedNs = nowNs;
            lastTimedNs = nowNs;
            timedBytes = sentBytes;
            timedSn = newSn;
            earlyAnswerNs = NONE;
            if (newSn != 0) {
                host.onCertainProbe(nowNs);
            }
        }
        lastSentNs = nowNs;
        clearFromNs = nowNs + Math.max(host.expectedNs(roundTripNs, nowNs), host.roundTripNs(nowNs)) * 5 / 4;
    }

    /** The number is the highest that the reader shows that it knows of. */
    void onAnswer(Guid from, long mentionedSn, boolean asks, long arrivalNs) {
        if (timedNs == NONE || arrivalNs < timedNs) {
            return;
        }
        if (!from.equals(reader)) {
            if (isLongAgo(timedNs, arrivalNs)) {
                cancel(); // The way works, so it is the timed reader that has stopped.
                reader = from;
            }
            return;
        }
        repeats = mentionedSn == lastMentionedSn && mentionedSn < timedSn ? repeats + 1 : 0;
        lastMentionedSn = mentionedSn;
        if (!isTiming(arrivalNs)) {
            cancel();
        } else if (mentionedSn < timedSn) {
            // Karn's rule: the answer would have waited for a repair, or for room in the reader's history.
            if (asks || repeats >= STUCK_REPEATS) {
                cancel();
            }
        } else if (isEarly(arrivalNs)) {
            earlyAnswerNs = arrivalNs;
        } else {
            report(arrivalNs);
        }
    }

    /** Whether the HEARTBEAT that is being timed has had no other after it for this long. */
    boolean isOverdue(long intervalNs, long nowNs) {
        return isTiming(nowNs) && nowNs - lastSentNs >= intervalNs + 2 * expectedNs(nowNs);
    }

    /** A HEARTBEAT of this moment may be among what the socket has refused. */
    void onRefused(long nowNs) {
        if (timedNs == nowNs) {
            cancel();
        }
    }

    /** Whether a HEARTBEAT to this reader could be timed. It keeps to one reader for as long as that answers. */
    boolean follows(Guid candidate) {
        return reader == null || candidate.equals(reader);
    }

    void forgetReader() {
        cancel();
        reader = null;
    }

    private void report(long arrivalNs) {
        roundTripNs = arrivalNs - timedNs;
        long laterNs = Math.min(roundTripNs, host.baseRoundTripNs() + RemoteHost.MAX_RECENT_QUEUE_NS) * 5 / 4;
        clearFromNs = lastSentNs == timedNs ? arrivalNs : lastSentNs + laterNs;
        if (timedSn == 0 && fitsLatestHeartbeat(arrivalNs)) {
            cancel(); // The timed one was most likely lost. If not, the next is given longer.
        } else {
            host.onRoundTrip(timedNs, timedBytes, timedSn != 0, arrivalNs);
            timedNs = NONE;
        }
    }

    private void cancel() {
        host.onProbeCancelled(timedNs);
        timedNs = NONE;
    }

    /** Whether the answer is so late that a long queue must be building, or the reader has stopped. */
    boolean isLate(long nowNs) {
        return isTiming(nowNs) && isLongAgo(timedNs, nowNs);
    }

    private boolean isLongAgo(long sentNs, long nowNs) {
        return nowNs - sentNs > LATE_NS + 2 * expectedNs(nowNs);
    }

    private long expectedNs(long nowNs) {
        return host.expectedNs(Math.max(roundTripNs, host.baseRoundTripNs()), nowNs);
    }

    /** Whether an answer is too soon to be to the timed HEARTBEAT. A very long base is the likelier error. */
    private boolean isEarly(long arrivalNs) {
        long baseNs = host.baseRoundTripNs();
        return timedSn == 0 && arrivalNs - timedNs < baseNs * 7 / 8 && baseNs < RemoteHost.MAX_RECENT_QUEUE_NS;
    }

    /** Whether an answer has come just when one to a HEARTBEAT that replaced the timed one would. */
    private boolean fitsLatestHeartbeat(long arrivalNs) {
        long baseNs = host.baseRoundTripNs();
        return lastSentNs - timedNs > baseNs
                && arrivalNs - lastSentNs >= baseNs * 7 / 8
                && arrivalNs - lastSentNs
                        <= Math.max(host.roundTripNs(arrivalNs), baseNs) + RateController.MAX_QUEUE_NS / 2;
    }

    private boolean isTiming(long nowNs) {
        return timedNs != NONE && nowNs - timedNs < MAX_ROUND_TRIP_NS;
    }
}
