package dev.gyre.internal.policy;

import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Task;
import java.time.Duration;

/** Follows whether a writer is alive. Renewing costs a store, since the agent looks only when the lease could end. */
public abstract class LivelinessLease extends Task {
    private static final long MIN_CHECK_NS = 1_000_000;
    private static final long MAX_CHECK_NS = 100_000_000;

    private final long leaseNs;
    private volatile boolean isAlive = true;
    private volatile boolean isEnded;

    protected LivelinessLease(Duration lease) {
        leaseNs = lease.toNanos();
    }

    /** When the writer last gave a sign of life that counts for its kind of liveliness. */
    protected abstract long renewedNs();

    protected abstract void onLivelinessChanged(boolean isAlive);

    /** Whether a sign of life from before this time could still be on its way to {@link #renewedNs()}. */
    protected boolean isBehind(long timeNs, long nowNs) {
        return false;
    }

    public final boolean isAlive() {
        return isAlive;
    }

    /** For any thread: stops following. */
    public final void end(Scheduler scheduler) {
        isEnded = true;
        scheduler.wake(this);
    }

    /** For the agent: looks now, and returns when to look again. */
    public final long check(long nowNs) {
        long endNs = after(renewedNs(), leaseNs);
        if (isAlive && nowNs >= endNs && isBehind(endNs, nowNs)) {
            return nowNs + MIN_CHECK_NS;
        }
        if (isAlive != (nowNs < endNs)) {
            isAlive = nowNs < endNs;
            onLivelinessChanged(isAlive);
        }
        return isAlive ? endNs : nowNs + Math.clamp(leaseNs / 4, MIN_CHECK_NS, MAX_CHECK_NS);
    }

    @Override
    protected final long run(long nowNs) {
        return isEnded ? NEVER : check(nowNs);
    }
}
