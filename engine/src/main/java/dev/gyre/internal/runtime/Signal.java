package dev.gyre.internal.runtime;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets any number of threads sleep until a condition may have changed. Raising it never blocks or allocates. */
public final class Signal implements Awaitable {
    /** Stands for a thread that sleeps in the kernel, where unparking does not reach it. */
    public interface Sleeper {
        /** Ends the sleep that the thread is in or is about to begin. It must neither block nor allocate. */
        void wake();
    }

    private static final VarHandle FIRST = VarHandles.field(MethodHandles.lookup(), "first", Object.class);
    private static final VarHandle OTHERS = VarHandles.field(MethodHandles.lookup(), "others", WaitingThreads.class);
    private static final int FIRST_PLACE = -1;
    private static final Runnable[] NO_FOLLOWERS = {};

    /** A {@link Thread} or a {@link Sleeper}. Most signals never have a second, so they are this one object. */
    private volatile @Nullable Object first;

    private volatile @Nullable WaitingThreads others;
    private volatile Runnable[] followers = NO_FOLLOWERS;

    /** The change must have been a volatile write, or be fenced, so that either side sees the other's. */
    public void raise() {
        Object waiter = first;
        if (waiter != null) {
            WaitingThreads.wake(waiter);
        }
        WaitingThreads more = others;
        if (more != null) {
            more.wakeAll();
        }
        for (Runnable follower : followers) {
            follower.run();
        }
    }

    @Override
    public Signal signal() {
        return this;
    }

    /** Whether a raise would reach a thread or a follower. */
    public boolean isAwaited() {
        WaitingThreads more = others;
        return first != null || followers.length > 0 || (more != null && !more.isEmpty());
    }

    /** Has something run each time this is raised, on the thread that raises it. It must neither block nor allocate. */
    public synchronized void follow(Runnable follower) {
        followers = Stream.concat(Stream.of(followers), Stream.of(follower)).toArray(Runnable[]::new);
    }

    public synchronized void unfollow(Runnable follower) {
        followers =
                Stream.of(followers).filter(other -> !other.equals(follower)).toArray(Runnable[]::new);
    }

    /** Has each raise unpark the calling thread, until it passes the result to {@link #leave}. */
    public int enter() {
        return add(Thread.currentThread());
    }

    /** Has each raise wake the sleeper, until its thread passes the result to {@link #leave}. */
    public int enter(Sleeper sleeper) {
        return add(sleeper);
    }

    public void leave(int place) {
        if (place == FIRST_PLACE) {
            FIRST.setRelease(this, null);
        } else {
            Objects.requireNonNull(others).remove(place);
        }
    }

    private int add(Object waiter) {
        if (FIRST.compareAndSet(this, null, waiter)) {
            return FIRST_PLACE;
        }
        if (others == null) {
            OTHERS.compareAndSet(this, null, new WaitingThreads());
        }
        return Objects.requireNonNull(others).add(waiter);
    }
}
