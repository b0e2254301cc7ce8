package dev.gyre.internal.pool;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Stands in for a file of limited size, and counts what a pool asks of it. */
class CountingSource implements SegmentSource {
    final AtomicLong calls = new AtomicLong();
    final Set<Segment> forfeited = ConcurrentHashMap.newKeySet();
    volatile long space = Long.MAX_VALUE;
    volatile boolean isClosed;

    private final Map<Segment, Long> segments = new ConcurrentHashMap<>();

    long heldBytes() {
        return segments.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public Segment allocate(long length, Exposure exposure) {
        calls.incrementAndGet();
        if (length > availableBytes()) {
            return null;
        }
        var segment =
                new Segment(MallocSource.INSTANCE.allocate(length, exposure).address(), 0);
        segments.put(segment, length);
        return segment;
    }

    @Override
    public void release(Segment segment, long length, Exposure exposure) {
        calls.incrementAndGet();
        if (!segments.remove(segment, length)) {
            throw new AssertionError("released twice, or with another length");
        }
        MallocSource.INSTANCE.release(segment, length, exposure);
    }

    @Override
    public void forfeit(Segment segment, long length, Exposure exposure) {
        forfeited.add(segment);
        release(segment, length, exposure);
    }

    @Override
    public long availableBytes() {
        return space == Long.MAX_VALUE ? space : space - heldBytes();
    }

    @Override
    public void close() {
        isClosed = true;
    }
}
