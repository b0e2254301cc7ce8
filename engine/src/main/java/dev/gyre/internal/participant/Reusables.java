package dev.gyre.internal.participant;

import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
        private static final VarHandle IS_CLAIMED = VarHandles.field(MethodHandles.lookup(), "isClaimed", int.class);

        private volatile int isClaimed;

        final boolean tryClaim() {
            return isClaimed == 0 && IS_CLAIMED.compareAndSet(this, 0, 1);
        }

        final void giveBack() {
            isClaimed = 0;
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

    /** All that have been made, claimed or not. */
    @SuppressWarnings("unchecked") // The factory made them all.
    List<R> all() {
        return Stream.of(objects).map(object -> (R) object).toList();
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
