package dev.gyre.internal.rtps.writer;

/**
 * What a writer remembers of its repairs for a reader on another host: the request that the link's rate has cut short,
 * and how far requests and repairs have got, to tell a new loss from one that is being repaired already.
 */
final class PacedRepair {
    private static final class Position {
        long sn;
        int fragment;

        boolean isBefore(long otherSn, int otherFragment) {
            return sn < otherSn || (sn == otherSn && fragment < otherFragment);
        }

        void set(long newSn, int newFragment) {
            sn = newSn;
            fragment = newFragment;
        }
    }

    final Feedback request = new Feedback();
    boolean isUnfinished;

    // Where the unfinished request goes on.
    long nextSn;
    int nextFragment;

    private final Position asked = new Position();

    /** How far repairs have got: by now, a while ago, and so long ago that a reader's request takes them into account. */
    private final Position furthest = new Position();

    private final Position earlier = new Position();
    private final Position arrived = new Position();
    private long furthestNs;
    private long earlierNs;

    /** How far the repairs of lost repairs have got, since they began. */
    private final Position repeated = new Position();

    private long repeatedNs;
    private long heartbeatNs;
    private boolean hasRepairedSinceHeartbeat;

    /** What is older than this number was never pushed to the reader, so asking for it shows no loss. */
    PacedRepair(long firstPushedSn) {
        asked.set(firstPushedSn, 0);
    }

    void cutShort(Feedback feedback, long sn, int fragment) {
        request.copyRequest(feedback);
        isUnfinished = true;
        nextSn = sn;
        nextFragment = fragment;
    }

    /** Returns how many of some fragments have not been asked for before. */
    int onAsked(long sn, int firstFragment, int lastFragment) {
        if (!asked.isBefore(sn, lastFragment)) {
            return 0;
        }
        int known = Math.max(sn == asked.sn ? asked.fragment : 0, firstFragment - 1);
        asked.set(sn, lastFragment);
        return lastFragment - known;
    }

    /** Whether a request for this fragment, which has just come, may have been sent before its repair arrived. */
    boolean isOnItsWay(long sn, int fragment, long roundTripNs, long nowNs) {
        age(roundTripNs, nowNs);
        return arrived.isBefore(sn, fragment)
                ? !furthest.isBefore(sn, fragment)
                : nowNs - repeatedNs < roundTripNs && !repeated.isBefore(sn, fragment);
    }

    /** Whether a fragment comes before those that the unfinished request has left. */
    boolean isAheadOfUnfinished(long sn, int fragment) {
        return !isUnfinished || sn < nextSn || (sn == nextSn && fragment < nextFragment);
    }

    /** Returns whether the fragment has been repaired before, so that a repair was lost. */
    boolean onRepaired(long sn, int fragment, long roundTripNs, long nowNs) {
        hasRepairedSinceHeartbeat = true;
        boolean isAgain = !furthest.isBefore(sn, fragment);
        if (isAgain) {
            repeatedNs = nowNs - repeatedNs < roundTripNs ? repeatedNs : nowNs;
            repeated.set(sn, fragment);
        } else {
            furthest.set(sn, fragment);
            furthestNs = nowNs;
        }
        return isAgain;
    }

    /**
     * Whether a HEARTBEAT is to follow a request. One HEARTBEAT may bring several requests, so if each had its own, their
     * number would grow with every round trip until they filled the link.
     */
    boolean takeHeartbeat(long roundTripNs, long nowNs) {
        boolean isDue = !isUnfinished && (hasRepairedSinceHeartbeat || nowNs - heartbeatNs >= roundTripNs);
        if (isDue) {
            hasRepairedSinceHeartbeat = false;
            heartbeatNs = nowNs;
        }
        return isDue;
    }

    private void age(long roundTripNs, long nowNs) {
        if (nowNs - furthestNs >= roundTripNs * 7 / 8) {
            arrived.set(furthest.sn, furthest.fragment);
        } else if (nowNs - earlierNs >= roundTripNs) {
            if (arrived.isBefore(earlier.sn, earlier.fragment)) {
                arrived.set(earlier.sn, earlier.fragment);
            }
            earlier.set(furthest.sn, furthest.fragment);
            earlierNs = nowNs;
        }
    }
}
