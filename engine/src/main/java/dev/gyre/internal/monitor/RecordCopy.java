package dev.gyre.internal.monitor;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.LatencyBuckets;
import dev.gyre.internal.metrics.MetricsLayout;
import dev.gyre.internal.shm.ring.RingLayout;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;

/** A copy of one record. Whatever it holds, the numbers that it gives are not negative, and small enough to add up. */
record RecordCopy(DirectBuffer bytes) {
    private static final long MAX_NUMBER = 1L << 56;

    /** Where a reader's ring lies. */
    record Ring(Guid writer, int line, RingLayout layout) {}

    static long bounded(long number) {
        return Math.clamp(number, 0, MAX_NUMBER);
    }

    long id() {
        return bytes.getLong(MetricsLayout.ID);
    }

    int kind() {
        return bytes.getInt(MetricsLayout.KIND);
    }

    boolean hasFlag(int flag) {
        return (bytes.getInt(MetricsLayout.FLAGS) & flag) != 0;
    }

    int capacity() {
        return Math.max(0, bytes.getInt(MetricsLayout.CAPACITY));
    }

    long number(Gauge gauge) {
        return bounded(bytes.getLong(gauge.offset()));
    }

    long timeNs(Gauge gauge) {
        return Math.max(0, bytes.getLong(gauge.offset()));
    }

    long count(Counter counter) {
        return bounded(bytes.getLong(MetricsLayout.offsetOf(counter)));
    }

    Map<Counter, Long> counters() {
        Map<Counter, Long> counters = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            counters.put(counter, count(counter));
        }
        return counters;
    }

    /** The histogram that starts at this offset. */
    Latencies latencies(int buckets) {
        return new Latencies(
                IntStream.range(0, LatencyBuckets.COUNT).mapToLong(i -> bytes.getLong(buckets + i * Long.BYTES)));
    }

    /** The one number that can be negative. It can be negated. */
    long clockSkewNs() {
        return Math.max(-Long.MAX_VALUE, bytes.getLong(Gauge.CLOCK_SKEW_NS.offset()));
    }

    List<Ring> rings() {
        return IntStream.range(0, MetricsLayout.MAX_RINGS)
                .map(i -> MetricsLayout.RINGS + i * MetricsLayout.RING_LENGTH)
                .mapToObj(ring -> new Ring(
                        new Guid(bytes.getLong(ring), bytes.getLong(ring + Long.BYTES)),
                        bytes.getInt(ring + MetricsLayout.RING_LINE),
                        new RingLayout(bytes.getInt(ring + MetricsLayout.RING_CAPACITY))))
                .filter(ring -> ring.layout().isValid())
                .toList();
    }
}
