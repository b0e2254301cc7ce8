package dev.gyre.internal.rtps.writer;

/** A token bucket that allows a burst of one window, and one window a millisecond. */
final class Pacer {
    private static final long REFILL_NS = 1_000_000;

    /** Waiting for this much keeps paced datagrams in batches. */
    private static final int WORTH_WAKING_FOR = 48 << 10;

    private final int window;
    private long credit;
    private long refilledNs;

    Pacer(int window) {
        this.window = window;
    }

    void refill(long nowNs) {
        long earned = Math.min(nowNs - refilledNs, 1000 * REFILL_NS) * window / REFILL_NS;
        if (earned > 0) {
            credit = Math.min(window, credit + earned);
            refilledNs = nowNs;
        }
    }

    boolean hasCredit() {
        return credit > 0;
    }

    /** What has been acknowledged is in no buffer any more, so a reader that keeps up is not held to the pace. */
    void refund(long cost) {
        credit = Math.min(window, credit + cost);
    }

    void spend(long cost) {
        credit -= cost;
    }

    long resumeNs() {
        return refilledNs + (WORTH_WAKING_FOR - credit) * REFILL_NS / window;
    }
}
