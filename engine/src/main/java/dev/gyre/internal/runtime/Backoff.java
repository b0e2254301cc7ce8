package dev.gyre.internal.runtime;

/** When to repeat a notice that may have been lost. */
public final class Backoff {
    private static final long FIRST_INTERVAL_NS = 5_000_000;
    private static final long MAX_INTERVAL_NS = 640_000_000;

    private long intervalNs = FIRST_INTERVAL_NS;
    private long dueNs;

    public long dueNs() {
        return dueNs;
    }

    /** Makes it due at once. */
    public void restart() {
        intervalNs = FIRST_INTERVAL_NS;
        dueNs = 0;
    }

    /** Returns whether it is due, in which case it takes it as sent. */
    public boolean take(long nowNs) {
        if (nowNs < dueNs) {
            return false;
        }
        dueNs = nowNs + intervalNs;
        intervalNs = Math.min(2 * intervalNs, MAX_INTERVAL_NS);
        return true;
    }
}
