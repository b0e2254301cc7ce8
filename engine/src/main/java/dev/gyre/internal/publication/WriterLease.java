package dev.gyre.internal.publication;

import dev.gyre.Liveliness;
import dev.gyre.Qos;
import dev.gyre.internal.policy.LivelinessLease;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.status.Statuses;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Tells the application when a writer with manual liveliness has let its lease run out. */
public final class WriterLease extends LivelinessLease {
    private final AtomicLong assertedNs;
    private final @Nullable Peer participant;
    private final Statuses statuses;

    public WriterLease(Qos qos, Peer self, Statuses statuses, long nowNs) {
        super(qos.livelinessLease());
        this.assertedNs = new AtomicLong(nowNs);
        this.participant = qos.liveliness() == Liveliness.MANUAL_BY_PARTICIPANT ? self : null;
        this.statuses = statuses;
    }

    public static boolean isNeededFor(Qos qos) {
        return qos.liveliness() != Liveliness.AUTOMATIC
                && !qos.livelinessLease().equals(Qos.INFINITE);
    }

    /** For any thread. A writer that was lost wakes the agent, which might otherwise miss a short new lease. */
    public void renew(Scheduler scheduler, long nowNs) {
        assertedNs.set(nowNs);
        if (!isAlive()) {
            scheduler.wake(this);
        }
    }

    @Override
    protected long renewedNs() {
        return Math.max(assertedNs.get(), participant == null ? 0 : participant.lastAssertedNs());
    }

    @Override
    protected void onLivelinessChanged(boolean isAlive) {
        if (!isAlive) {
            statuses.onLivelinessLost();
        }
    }
}
