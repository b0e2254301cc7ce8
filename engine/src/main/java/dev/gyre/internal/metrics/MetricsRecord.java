package dev.gyre.internal.metrics;

import dev.gyre.Counter;
import dev.gyre.Guid;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;

/**
 * What other processes see of an endpoint or an agent: its place in the {@link MetricsLayout metrics file}. The engine
 * acts on nothing that it holds, so a damaged file does no harm. Only the histograms are kept nowhere else.
 */
@SuppressWarnings("ReachabilityFenceUsage") // Nothing before a fence can throw.
public final class MetricsRecord {
    private static final long[] NO_LATENCIES = {};

    /** One that keeps nothing. */
    public static final MetricsRecord NONE = new MetricsRecord(0, MetricsRecord.class, () -> {});

    private final Object memory;
    private final Runnable onClosed;

    /** Zero once closed. A store that races the close may still land in the record, so it is the last to be reused. */
    private long address;

    private boolean isClosed;
    private long[] latenciesAtClose = NO_LATENCIES;
    private long[] sourceLatenciesAtClose = NO_LATENCIES;
    private volatile long clockSkewNs;

    /** The address must stay writable for as long as {@code memory} can be reached. */
    public MetricsRecord(long address, Object memory, Runnable onClosed) {
        this.address = address;
        this.memory = memory;
        this.onClosed = onClosed;
    }

    /** One in this process's own memory, which nobody else sees. */
    public static MetricsRecord unseen(Runnable onClosed) {
        ByteBuffer memory = BufferUtil.allocateDirectAligned(MetricsLayout.RECORD_LENGTH, Long.BYTES);
        return new MetricsRecord(BufferUtil.address(memory) + memory.position(), memory, onClosed);
    }

    public void set(Gauge gauge, long value) {
        put(gauge.offset(), value);
    }

    public void set(Counter counter, long total) {
        put(MetricsLayout.offsetOf(counter), total);
    }

    /** Says where one of a reader's rings lies in its writer's file, so that an observer can look into it. */
    public void setRing(int index, Guid writer, int line, int capacity) {
        long base = address;
        if (base != 0 && index < MetricsLayout.MAX_RINGS) {
            long ring = base + MetricsLayout.RINGS + (long) index * MetricsLayout.RING_LENGTH;
            UnsafeApi.putLong(ring, writer.high());
            UnsafeApi.putLong(ring + Long.BYTES, writer.low());
            UnsafeApi.putInt(ring + MetricsLayout.RING_LINE, line);
            UnsafeApi.putIntRelease(null, ring + MetricsLayout.RING_CAPACITY, capacity);
        }
        Reference.reachabilityFence(memory);
    }

    /** Gives up its place, and keeps a copy of its histograms. */
    public void close() {
        if (leavePlace()) {
            onClosed.run();
        }
    }

    /** The counts of the {@link LatencyBuckets}, up to the last that is in use. */
    synchronized long[] latencies() {
        return address == 0 ? latenciesAtClose : counts(MetricsLayout.BUCKETS);
    }

    /** As {@link #latencies()}, of a reader's times from the source timestamp. */
    synchronized long[] sourceLatencies() {
        return address == 0 ? sourceLatenciesAtClose : counts(MetricsLayout.SOURCE_BUCKETS);
    }

    void addLatency(long nanos) {
        count(MetricsLayout.BUCKETS, nanos);
    }

    void addSourceLatency(long nanos) {
        count(MetricsLayout.SOURCE_BUCKETS, nanos);
    }

    long clockSkewNs() {
        return clockSkewNs;
    }

    void setClockSkew(long skewNs) {
        clockSkewNs = skewNs;
        set(Gauge.CLOCK_SKEW_NS, skewNs);
    }

    private long[] counts(int buckets) {
        long[] counts = new long[LatencyBuckets.COUNT];
        int used = 0;
        for (int i = 0; i < counts.length; i++) {
            long bucket = address + buckets + (long) i * Long.BYTES;
            counts[i] = LatencyBuckets.bounded(UnsafeApi.getLongOpaque(null, bucket));
            used = counts[i] == 0 ? used : i + 1;
        }
        Reference.reachabilityFence(memory);
        return Arrays.copyOf(counts, used);
    }

    /** Threads may race here: the worst outcome is one sample fewer. */
    private void count(int buckets, long nanos) {
        long base = address;
        if (base != 0) {
            long bucket = base + buckets + (long) LatencyBuckets.indexOf(nanos) * Long.BYTES;
            UnsafeApi.putLongOpaque(null, bucket, UnsafeApi.getLong(bucket) + 1);
        }
        Reference.reachabilityFence(memory);
    }

    private synchronized boolean leavePlace() {
        if (isClosed) {
            return false;
        }
        isClosed = true;
        try {
            latenciesAtClose = latencies();
            sourceLatenciesAtClose = sourceLatencies();
        } catch (OutOfMemoryError _) {
            // The close matters more than the histograms.
        }
        put(MetricsLayout.ID, 0);
        address = 0;
        return true;
    }

    void put(int offset, long value) {
        long base = address;
        if (base != 0) {
            UnsafeApi.putLongOpaque(null, base + offset, value);
        }
        Reference.reachabilityFence(memory);
    }
}
