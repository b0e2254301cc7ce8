package dev.gyre.internal.shm.link;

import dev.gyre.internal.runtime.Task;

/** How a writer waits for a reader in shared memory: when it looks again, gives up, and asks whether the reader lives. */
final class ReaderWait {
    private static final long MIN_LOOK_INTERVAL_NS = 50_000;
    private static final long MAX_LOOK_INTERVAL_NS = 20_000_000;
    private static final long LIMIT_NS = 100_000_000;

    private long waitingSinceNs = Task.NEVER;
    private long stuckSinceNs = Task.NEVER;
    private long lookNs = Task.NEVER;
    private long probedNs;
    private boolean isExhausted;

    /** Whether the writer has had something to wait for too long, however far the reader has got meanwhile. */
    boolean isExhausted() {
        return isExhausted;
    }

    boolean isLookDue(long nowNs) {
        return nowNs >= lookNs;
    }

    void onProgress() {
        stuckSinceNs = Task.NEVER;
    }

    /** Whether the reader has got nowhere for long enough that it may be dead. It says so only now and then. */
    boolean takeProbe(long nowNs) {
        boolean isDue = nowNs >= Task.after(Math.max(stuckSinceNs, probedNs), LIMIT_NS);
        probedNs = isDue ? nowNs : probedNs;
        return isDue;
    }

    /**
     * Returns when the writer must next be serviced.
     *
     * @param isHeldUp whether it waits for the reader to take entries, which only looking will show
     * @param isUnanswered whether it waits for the reader to hear a notice
     */
    long plan(boolean isHeldUp, boolean isUnanswered, long nowNs) {
        boolean isWaiting = isHeldUp || isUnanswered;
        waitingSinceNs = isWaiting ? Math.min(waitingSinceNs, nowNs) : Task.NEVER;
        stuckSinceNs = isWaiting ? Math.min(stuckSinceNs, nowNs) : Task.NEVER;
        if (!isHeldUp) {
            lookNs = Task.NEVER;
        } else if (lookNs == Task.NEVER || nowNs >= lookNs || stuckSinceNs == nowNs) {
            lookNs = nowNs + Math.clamp((nowNs - stuckSinceNs) / 4, MIN_LOOK_INTERVAL_NS, MAX_LOOK_INTERVAL_NS);
        }
        long endNs = Task.after(waitingSinceNs, LIMIT_NS);
        isExhausted = nowNs >= endNs;
        return isExhausted ? lookNs : Math.min(lookNs, endNs);
    }
}
