package dev.gyre.internal.metrics;

import dev.gyre.Counter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** One entity's counters. Each new total is also stored where other processes see it. */
public final class Counters {
    private static final VarHandle COUNT = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[] counts = new long[Counter.values().length];

    private final MetricsRecord record;

    /** Counters that no other process sees. */
    public Counters() {
        this(MetricsRecord.NONE);
    }

    public Counters(MetricsRecord record) {
        this.record = record;
    }

    public MetricsRecord record() {
        return record;
    }

    /** Adds atomically, from any thread. If two race, the record may lack one's amount until the next is added. */
    public void add(Counter counter, long amount) {
        record.set(counter, (long) COUNT.getAndAdd(counts, index(counter), amount) + amount);
    }

    /** Costs next to nothing, but is only for a counter that one thread at a time changes. */
    public void addAsOwner(Counter counter, long amount) {
        if (amount == 0) {
            return;
        }
        long total = counts[index(counter)] + amount;
        COUNT.setOpaque(counts, index(counter), total);
        record.set(counter, total);
    }

    /** A quicker {@link #addAsOwner}. */
    public OwnedCounter own(Counter counter) {
        return new OwnedCounter(counts, index(counter), record, counter);
    }

    public long get(Counter counter) {
        return (long) COUNT.getVolatile(counts, index(counter));
    }

    @SuppressWarnings("EnumOrdinal") // The index never leaves this object.
    private static int index(Counter counter) {
        return counter.ordinal();
    }
}
