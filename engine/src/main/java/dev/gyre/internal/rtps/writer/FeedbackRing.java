package dev.gyre.internal.rtps.writer;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Feedback that waits for a writer's guard. The agent produces, and the guard's holder consumes. */
final class FeedbackRing {
    private static final int CAPACITY = 16;

    /** Each is made when it is first needed, since a writer whose readers share memory gets next to no feedback. */
    private final @Nullable Feedback[] entries = new Feedback[CAPACITY];

    private final AtomicLong head = new AtomicLong();
    private final AtomicLong tail = new AtomicLong();

    /** The entry to fill in and then {@link #publish}, or null if the ring is full. */
    @Nullable
    Feedback claim() {
        long position = tail.getPlain();
        return position - head.getAcquire() == CAPACITY ? null : entry(position);
    }

    void publish() {
        tail.setRelease(tail.getPlain() + 1);
    }

    /** The entry to use and then {@link #remove}, or null if the ring is empty. */
    @Nullable
    Feedback peek() {
        long position = head.getPlain();
        return position == tail.getAcquire() ? null : entry(position);
    }

    void remove() {
        head.setRelease(head.getPlain() + 1);
    }

    private Feedback entry(long position) {
        int index = (int) position & (CAPACITY - 1);
        Feedback entry = entries[index];
        if (entry == null) {
            entry = new Feedback();
            entries[index] = entry;
        }
        return entry;
    }
}
