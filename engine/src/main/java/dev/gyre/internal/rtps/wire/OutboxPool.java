package dev.gyre.internal.rtps.wire;

import dev.gyre.Guid;
import dev.gyre.internal.transport.DatagramSender;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Outboxes for the application's threads. There are only as many as have ever written at the same instant. */
public final class OutboxPool {
    private static final int MAX_OUTBOXES = 1024;

    private final AtomicReferenceArray<@Nullable Outbox> idle = new AtomicReferenceArray<>(MAX_OUTBOXES);
    private final Guid source;
    private final Supplier<DatagramSender> senders;
    private volatile int highWaterMark = 1;

    OutboxPool(Guid source, Supplier<DatagramSender> senders) {
        this.source = source;
        this.senders = senders;
    }

    public Outbox acquire() {
        for (int i = 0; i < highWaterMark; i++) {
            Outbox outbox = idle.get(i) == null ? null : idle.getAndSet(i, null);
            if (outbox != null) {
                return outbox;
            }
        }
        return create();
    }

    public void release(Outbox outbox) {
        int i = 0;
        while (i < MAX_OUTBOXES && !idle.compareAndSet(i, null, outbox)) {
            i++;
        }
    }

    private synchronized Outbox create() {
        highWaterMark = Math.min(highWaterMark + 1, MAX_OUTBOXES);
        return new Outbox(source, senders.get());
    }
}
