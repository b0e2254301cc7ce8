package dev.gyre.internal.protocol;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Feedback that waits for a writer's guard. The agent produces, and the guard's holder consumes. */
final class FeedbackRing {
    private static final int CAPACITY = 32;

    private final Feedback[] entries = new Feedback[CAPACITY];
    private final AtomicLong head = new AtomicLong();
    private final AtomicLong tail = new AtomicLong();

    FeedbackRing() {
        Arrays.setAll(entries, _ -> new Feedback());
    }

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
        return entries[(int) position & (CAPACITY - 1)];
    }
}
