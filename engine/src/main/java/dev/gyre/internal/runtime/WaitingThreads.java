package dev.gyre.internal.runtime;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A lock-free set of threads, each a {@link Thread} or a {@link Signal.Sleeper}: a chain of arrays, each four times as long as the last. It allocates only when more
 * threads are in it than ever before, and an empty array costs one load to pass over.
 */
final class WaitingThreads {
    private static final int FIRST_LENGTH = 2;
    private static final int GROWTH = 4;

    private final AtomicReferenceArray<@Nullable Object> places;
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicReference<@Nullable WaitingThreads> next = new AtomicReference<>();

    WaitingThreads() {
        this(FIRST_LENGTH);
    }

    private WaitingThreads(int length) {
        places = new AtomicReferenceArray<>(length);
    }

    /** Returns the thread's place. */
    int add(Object thread) {
        for (int i = 0; i < places.length() && taken.get() < places.length(); i++) {
            if (places.get(i) == null && places.compareAndSet(i, null, thread)) {
                taken.incrementAndGet();
                return i;
            }
        }
        if (next.get() == null) {
            next.compareAndSet(null, new WaitingThreads(GROWTH * places.length()));
        }
        return places.length() + Objects.requireNonNull(next.get()).add(thread);
    }

    void remove(int place) {
        if (place < places.length()) {
            taken.decrementAndGet();
            places.set(place, null);
        } else {
            Objects.requireNonNull(next.get()).remove(place - places.length());
        }
    }

    boolean isEmpty() {
        WaitingThreads rest = next.get();
        return taken.get() == 0 && (rest == null || rest.isEmpty());
    }

    static void wake(@Nullable Object waiter) {
        if (waiter instanceof Thread thread) {
            LockSupport.unpark(thread);
        } else if (waiter != null) {
            ((Signal.Sleeper) waiter).wake();
        }
    }

    void wakeAll() {
        for (WaitingThreads part = this; part != null; part = part.next.get()) {
            for (int i = 0; i < part.places.length() && part.taken.get() > 0; i++) {
                wake(part.places.get(i));
            }
        }
    }
}
