package dev.gyre.internal.rtps.writer;

import dev.gyre.internal.runtime.Task;

/**
 * When a writer asks whether its file has space again for the readers that had to leave it. It asks once a second, but
 * after a return that did not last it waits longer each time, so a match does not flap.
 */
final class SpaceProbe {
    private static final long INTERVAL_NS = 1_000_000_000;
    private static final long MAX_DELAY_NS = 32 * INTERVAL_NS;

    private long dueNs = Task.NEVER;
    private long delayNs = INTERVAL_NS;

    /** A fall before this shows that the last return was too early. */
    private long provenNs;

    long dueNs() {
        return dueNs;
    }

    void onFall(long nowNs) {
        if (dueNs == Task.NEVER) {
            delayNs = nowNs < provenNs ? Math.min(2 * delayNs, MAX_DELAY_NS) : INTERVAL_NS;
            dueNs = nowNs + delayNs;
        }
    }

    /** Probes fall on whole seconds, so that all of a participant's writers share one wake-up of the agent. */
    void onAsked(boolean isAnyLeft, long nowNs) {
        dueNs = isAnyLeft ? (nowNs / INTERVAL_NS + 1) * INTERVAL_NS : Task.NEVER;
        provenNs = nowNs + 2 * MAX_DELAY_NS;
    }
}
