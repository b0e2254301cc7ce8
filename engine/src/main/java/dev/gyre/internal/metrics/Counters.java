package dev.gyre.internal.metrics;

import dev.gyre.Counter;
import java.util.concurrent.atomic.AtomicLongArray;

/** One entity's counters. */
public final class Counters {
    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);

    /** Adds atomically, from any thread. */
    public void add(Counter counter, long amount) {
        counts.getAndAdd(index(counter), amount);
    }

    /** Costs next to nothing, but is only for a counter that one thread at a time changes. */
    public void addAsOwner(Counter counter, long amount) {
        counts.setOpaque(index(counter), counts.getPlain(index(counter)) + amount);
    }

    public long get(Counter counter) {
        return counts.get(index(counter));
    }

    @SuppressWarnings("EnumOrdinal") // The index never leaves this object.
    private static int index(Counter counter) {
        return counter.ordinal();
    }
}
