package dev.gyre.internal.runtime;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets any number of threads sleep until a condition may have changed. Raising it never blocks or allocates. */
public final class Signal implements Awaitable {
    private final WaitingThreads threads = new WaitingThreads();

    /** Threads, followers and the doorbell. */
    private final AtomicInteger waiting = new AtomicInteger();

    private volatile Runnable[] followers = {};
    private volatile @Nullable Runnable doorbell;

    /** The change must have been a volatile write, or be fenced, so that either side sees the other's. */
    public void raise() {
        if (waiting.get() > 0) {
            threads.unparkAll();
            for (Runnable follower : followers) {
                follower.run();
            }
            Runnable bell = doorbell;
            if (bell != null) {
                bell.run();
            }
        }
    }

    @Override
    public Signal signal() {
        return this;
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

    /** As {@link #follow}, without garbage, for the one thread that sleeps on its participant's sockets. */
    public void attachDoorbell(Runnable bell) {
        doorbell = bell;
        waiting.incrementAndGet();
    }

    public void detachDoorbell() {
        waiting.decrementAndGet();
        doorbell = null;
    }

    /** Has each raise unpark the calling thread, until it passes the result to {@link #leave}. */
    public int enter() {
        int place = threads.add(Thread.currentThread());
        waiting.incrementAndGet();
        return place;
    }

    public void leave(int place) {
        waiting.decrementAndGet();
        threads.remove(place);
    }

    /** Sleeps once, unless the condition holds. It may return early. */
    public void park(BooleanSupplier condition, long timeoutNs) {
        int place = enter();
        try {
            if (!condition.getAsBoolean()) {
                LockSupport.parkNanos(this, timeoutNs);
            }
        } finally {
            leave(place);
        }
    }
}
