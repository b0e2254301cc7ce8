package dev.gyre.internal.participant;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Objects that threads claim and give back, made as they are needed, up to a limit. They are claimed in turn, so that a
 * stale reference is likely to find its object unclaimed, and to throw.
 *
 * @param <R> the objects
 */
final class Reusables<R extends Reusables.Reusable> {
    /** An object that is claimed with one compare-and-set. */
    abstract static class Reusable {
        private final AtomicBoolean isClaimed = new AtomicBoolean();

        final boolean tryClaim() {
            return !isClaimed.get() && isClaimed.compareAndSet(false, true);
        }

        final void giveBack() {
            isClaimed.setRelease(false);
        }
    }

    private final int minimum;
    private final int limit;
    private final Supplier<R> factory;
    private volatile Object[] objects = {};

    /** Only a hint, so threads may race on it. */
    private int next;

    Reusables(int minimum, int limit, Supplier<R> factory) {
        this.minimum = minimum;
        this.limit = limit;
        this.factory = factory;
    }

    /** Null if all are claimed and the limit is reached. */
    @Nullable
    R claim() {
        Object[] all = objects;
        int index = next;
        for (int tried = 0; tried < all.length && all.length >= minimum; tried++, index++) {
            index = index < all.length ? index : 0;
            @SuppressWarnings("unchecked") // The factory made them all.
            R object = (R) all[index];
            if (object.tryClaim()) {
                next = index + 1;
                return object;
            }
        }
        return create();
    }

    private synchronized @Nullable R create() {
        if (objects.length == limit) {
            return null;
        }
        R object = factory.get();
        object.tryClaim();
        Object[] grown = Arrays.copyOf(objects, objects.length + 1);
        grown[grown.length - 1] = object;
        objects = grown;
        return object;
    }
}
