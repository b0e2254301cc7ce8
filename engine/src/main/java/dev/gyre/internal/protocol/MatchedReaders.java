package dev.gyre.internal.protocol;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.history.KeyMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A writer's readers, grouped into destinations by route. */
final class MatchedReaders {
    private final WriterState writer;
    private final KeyMap<ReaderProxy> byGuid = new KeyMap<>();
    private final List<ReaderProxy> readers = new ArrayList<>();
    private final List<Destination> destinations = new ArrayList<>();

    MatchedReaders(WriterState writer) {
        this.writer = writer;
    }

    /** A reader that is matched already only changes its route. */
    void match(Match match) {
        Guid guid = match.guid();
        ReaderProxy reader = get(guid.high(), guid.low());
        if (reader == null) {
            reader = new ReaderProxy(match, destinationFor(match.route()), writer.history.lastSn());
            byGuid.put(guid.high(), guid.low(), reader);
            readers.add(reader);
            reader.destination.add(reader);
        } else if (!reader.destination.route.equals(match.route())) {
            leaveDestination(reader);
            destinationFor(match.route()).add(reader);
        }
    }

    void unmatch(Guid guid) {
        ReaderProxy reader = get(guid.high(), guid.low());
        if (reader != null) {
            byGuid.remove(guid.high(), guid.low());
            readers.remove(reader);
            writer.counters.addAsOwner(Counter.SAMPLES_ABANDONED, reader.destination.undelivered(reader));
            leaveDestination(reader);
        }
    }

    void clear() {
        List.copyOf(readers).forEach(reader -> unmatch(reader.guid));
    }

    @Nullable
    ReaderProxy get(long guidHigh, long guidLow) {
        return byGuid.get(guidHigh, guidLow);
    }

    int countReady() {
        int ready = 0;
        for (int i = 0; i < readers.size(); i++) {
            ready += readers.get(i).isReady ? 1 : 0;
        }
        return ready;
    }

    /** Sends to every destination in one batch, and returns when one of them next has something to do. */
    long send(Outbox outbox, boolean isUrgent, long nowNs) {
        for (int i = 0; i < destinations.size(); i++) {
            destinations.get(i).send(outbox, isUrgent, nowNs);
        }
        outbox.flush();

        long deadlineNs = Task.NEVER;
        for (int i = 0; i < destinations.size(); i++) {
            deadlineNs = Math.min(deadlineNs, destinations.get(i).afterFlush(nowNs));
        }
        return deadlineNs;
    }

    void heartbeatAll(Outbox outbox, boolean assertsLiveliness) {
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            if (assertsLiveliness) {
                reader.destination.assertLiveliness(outbox, reader);
            } else {
                reader.destination.sendHeartbeat(outbox, reader);
            }
        }
        outbox.flush();
    }

    long deliveredSn() {
        long delivered = writer.history.lastSn();
        for (int i = 0; i < destinations.size(); i++) {
            delivered = Math.min(delivered, destinations.get(i).deliveredSn());
        }
        return delivered;
    }

    private Destination destinationFor(Route route) {
        for (Destination destination : destinations) {
            if (destination.route.equals(route)) {
                return destination;
            }
        }
        // Readers on this host, whose datagrams are the longest, go first.
        var destination = new Destination(writer, route);
        destinations.add(route.maxDatagramLength() == Route.MAX_DATAGRAM_LENGTH ? 0 : destinations.size(), destination);
        return destination;
    }

    private void leaveDestination(ReaderProxy reader) {
        reader.destination.remove(reader);
        if (reader.destination.isEmpty()) {
            destinations.remove(reader.destination);
        }
    }
}
