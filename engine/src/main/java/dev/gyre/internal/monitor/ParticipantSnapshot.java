package dev.gyre.internal.monitor;

import dev.gyre.Counter;
import dev.gyre.Guid;
import java.util.List;
import java.util.Map;

/**
 * A participant at one moment.
 *
 * @param counters every counter. What the kernel dropped is known only for a process in this one's pid namespace.
 * @param socketBytes what waits in its data socket, where that is known
 * @param unseen how many of its endpoints found no room in the file
 */
public record ParticipantSnapshot(
        Guid guid,
        Owner owner,
        Map<Counter, Long> counters,
        long socketBytes,
        long unseen,
        List<EndpointSnapshot> endpoints,
        List<LinkSnapshot> links) {
    public ParticipantSnapshot {
        counters = Map.copyOf(counters);
        endpoints = List.copyOf(endpoints);
        links = List.copyOf(links);
    }

    public long count(Counter counter) {
        return counters.getOrDefault(counter, 0L);
    }
}
