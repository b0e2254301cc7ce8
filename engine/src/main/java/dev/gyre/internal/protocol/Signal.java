package dev.gyre.internal.protocol;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets application threads sleep until a condition may have changed. Raising it never blocks or allocates. */
public final class Signal {
    private static final int SEATS = 4;

    /** How often a thread that found no seat looks for itself. */
    private static final long STANDING_POLL_NS = 1_000_000;

    private final AtomicReferenceArray<@Nullable Thread> seats = new AtomicReferenceArray<>(SEATS);

    /** Sleepers and followers. */
    private final AtomicInteger waiting = new AtomicInteger();

    private volatile Runnable[] followers = {};

    /** The change must have been a volatile write, or be fenced, so that either side sees the other's. */
    public void raise() {
        if (waiting.get() > 0) {
            for (int i = 0; i < SEATS; i++) {
                LockSupport.unpark(seats.get(i));
            }
            for (Runnable follower : followers) {
                follower.run();
            }
        }
    }

    public boolean isAwaited() {
        return waiting.get() > 0;
    }

    /** Has something run each time this is raised, on the thread that raises it. It must neither block nor allocate. */
    public synchronized void follow(Runnable follower) {
        followers = Stream.concat(Stream.of(followers), Stream.of(follower)).toArray(Runnable[]::new);
        waiting.incrementAndGet();
    }

    public synchronized void unfollow(Runnable follower) {
        int before = followers.length;
        followers =
                Stream.of(followers).filter(other -> !other.equals(follower)).toArray(Runnable[]::new);
        waiting.addAndGet(followers.length - before);
    }

    /** Sleeps once, unless the condition holds. It may return early. */
    public void park(BooleanSupplier condition, long timeoutNs) {
        int seat = 0;
        while (seat < SEATS && !seats.compareAndSet(seat, null, Thread.currentThread())) {
            seat++;
        }
        waiting.incrementAndGet();
        try {
            if (!condition.getAsBoolean()) {
                LockSupport.parkNanos(this, seat < SEATS ? timeoutNs : Math.min(timeoutNs, STANDING_POLL_NS));
            }
        } finally {
            waiting.decrementAndGet();
            if (seat < SEATS) {
                seats.set(seat, null);
            }
        }
    }
}
