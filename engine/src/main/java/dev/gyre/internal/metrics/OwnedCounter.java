package dev.gyre.internal.metrics;

import dev.gyre.Counter;
import org.agrona.UnsafeApi;

/** A counter that every sample adds to, for one thread at a time. It has looked up its places in advance. */
public final class OwnedCounter {
    private final long[] counts;
    private final long countOffset;
    private final MetricsRecord record;
    private final int recordOffset;

    OwnedCounter(long[] counts, int index, MetricsRecord record, Counter counter) {
        this.counts = counts;
        this.countOffset = UnsafeApi.arrayBaseOffset(long[].class) + (long) index * Long.BYTES;
        this.record = record;
        this.recordOffset = MetricsLayout.offsetOf(counter);
    }

    public void add(long amount) {
        long total = UnsafeApi.getLong(counts, countOffset) + amount;
        UnsafeApi.putLongOpaque(counts, countOffset, total);
        record.put(recordOffset, total);
    }
}
