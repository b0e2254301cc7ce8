package dev.gyre.internal.rtps.writer;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Feedback that waits for a writer's guard. The agent produces, and the guard's holder consumes. */
final class FeedbackRing {
    private static final int CAPACITY = 16;

    /** Only as many are made as have waited at once. */
    private final @Nullable Feedback[] entries = new Feedback[CAPACITY];

    private final AtomicLong head = new AtomicLong();
    private final AtomicLong tail = new AtomicLong();

    /** The entry to fill in and then {@link #publish}, or null if the ring is full. */
    @Nullable
    Feedback claim() {
        long position = tail.getPlain();
        long first = head.getAcquire();
        if (position - first == CAPACITY) {
            return null;
        }
        // An entry that the consumer has finished with moves to where it is needed.
        for (long used = first - 1; entries[index(position)] == null && used > position - CAPACITY; used--) {
            entries[index(position)] = entries[index(used)];
            entries[index(used)] = null;
        }
        if (entries[index(position)] == null) {
            entries[index(position)] = new Feedback();
        }
        return entries[index(position)];
    }

    void publish() {
        tail.setRelease(tail.getPlain() + 1);
    }

    /** The entry to use and then {@link #remove}, or null if the ring is empty. */
    @Nullable
    Feedback peek() {
        long position = head.getPlain();
        return position == tail.getAcquire() ? null : entries[index(position)];
    }

    void remove() {
        head.setRelease(head.getPlain() + 1);
    }

    private static int index(long position) {
        return (int) position & (CAPACITY - 1);
    }
}
