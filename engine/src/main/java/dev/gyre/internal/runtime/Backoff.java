package dev.gyre.internal.runtime;

/** When to repeat a notice that may have been lost. */
public final class Backoff {

    private static final long MAX_INTERVAL_NS = 640_000_000;

    private final long firstIntervalNs;

    private long intervalNs;
    private long dueNs;

    public Backoff(long firstIntervalNs) {
        this.firstIntervalNs = firstIntervalNs;
        intervalNs = firstIntervalNs;
    }

    public long dueNs() {
        return dueNs;
    }

    /** Makes it due at once. */
    public void restart() {
        intervalNs = firstIntervalNs;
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
