package dev.gyre.internal.rtps.writer;

import dev.gyre.internal.history.SubmessageLog;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.rtps.wire.OutboxPool;
import org.jspecify.annotations.Nullable;

/**
 * Lets a small sample leave before the history stores it. A writer that has slept since its last sample finds all its
 * state out of the processor's cache, and that would otherwise be fetched while the reader waits.
 *
 * <p>Each service of the writer decides whether the next sample may go so: when it would go at once and alone anyway, to
 * the only destination, and the history is sure to take it. It belongs to the holder of the writer's guard.
 */
final class EarlySend {
    private final OutboxPool outboxes;
    private @Nullable Destination destination;
    private long untilNs;

    EarlySend(OutboxPool outboxes) {
        this.outboxes = outboxes;
    }

    /** Null forbids it. */
    @SuppressWarnings("ReferenceEquality") // It only spares the collector's barrier.
    void allow(@Nullable Destination only, long nowNs) {
        untilNs = only == null ? 0 : only.pushesAloneUntilNs(nowNs);
        if (destination != only) {
            destination = only;
        }
    }

    void forbid() {
        untilNs = 0;
    }

    /** Returns whether it has given the change the next sequence number and sent it. The history must then be given it. */
    boolean trySend(Slot change, long nowNs) {
        Destination only = destination;
        boolean isAllowed = nowNs < untilNs;
        forbid();
        if (only == null || !isAllowed || !SubmessageLog.canHold(change)) {
            return false;
        }
        Outbox outbox = outboxes.acquire();
        try {
            only.pushEarly(outbox, change, nowNs);
        } finally {
            outboxes.release(outbox);
        }
        return true;
    }
}
