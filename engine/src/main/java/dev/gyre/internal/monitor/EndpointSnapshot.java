package dev.gyre.internal.monitor;

import dev.gyre.Counter;
import dev.gyre.Guid;
import java.util.Map;

/**
 * A writer or a reader at one moment. Its figures are read while they change, so they can differ by a few samples.
 *
 * @param topic the DDS name, cut to 256 bytes, as the type's is
 * @param matched its matches, of which {@code shared} are in shared memory and the rest on the owner's UDP transport
 * @param latency a writer's {@link dev.gyre.Latency#WRITE}, or a reader's {@link dev.gyre.Latency#RECEIVE_TO_DELIVERY}
 * @param sourceLatency a reader's {@link dev.gyre.Latency#SOURCE_TO_DELIVERY}
 * @param clockSkewNs a reader's {@link dev.gyre.Metrics#clockSkewNs()}
 */
public record EndpointSnapshot(
        Guid guid,
        Owner owner,
        boolean isWriter,
        String topic,
        String type,
        int matched,
        int shared,
        Map<Counter, Long> counters,
        Backlog backlog,
        Latencies latency,
        Latencies sourceLatency,
        long clockSkewNs) {
    public EndpointSnapshot {
        counters = Map.copyOf(counters);
    }

    public long count(Counter counter) {
        return counters.getOrDefault(counter, 0L);
    }
}
