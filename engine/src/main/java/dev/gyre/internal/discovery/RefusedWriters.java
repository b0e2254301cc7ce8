package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.ChangeSink;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.ReaderSink;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.reader.RtpsReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Other vendors' reliable writers that a reader refuses for their types. They may match it regardless, and would hold
 * back their other readers while they waited for it. So a stand-in with the reader's id acknowledges and drops their samples.
 */
final class RefusedWriters {
    private record StandIn(RtpsReader reader, Set<Guid> writers) {}

    private final Map<Guid, StandIn> byReader = new HashMap<>();
    private final ProtocolCore dataCore;

    RefusedWriters(ProtocolCore dataCore) {
        this.dataCore = dataCore;
    }

    void put(Guid reader, Match writer) {
        StandIn standIn = byReader.computeIfAbsent(reader, this::newStandIn);
        standIn.writers.add(writer.guid());
        standIn.reader.match(writer);
    }

    void remove(Guid reader, Guid writer) {
        StandIn standIn = byReader.get(reader);
        if (standIn != null && standIn.writers.contains(writer)) {
            standIn.reader.unmatch(writer);
            standIn.writers.remove(writer);
        }
    }

    void removeAll(Guid reader) {
        StandIn standIn = byReader.get(reader);
        if (standIn != null) {
            standIn.reader.close();
            byReader.remove(reader);
        }
    }

    void close() {
        Set.copyOf(byReader.keySet()).forEach(this::removeAll);
    }

    /** Every sample is too long for it, so it stores none and asks for no more of one's fragments. */
    private StandIn newStandIn(Guid reader) {
        var sink = new Discard(new SlotPool());
        return new StandIn(
                dataCore.newReader(
                        dataCore.newIntake(), reader.entityId(), Qos.reliable(), 0, sink.pool, sink, new Counters()),
                new HashSet<>());
    }

    private record Discard(SlotPool pool) implements ReaderSink {
        @Override
        public ChangeSink open(Match writer, Runnable askForHeartbeat) {
            return Discard::drop;
        }

        @Override
        public void close() {
            pool.close();
        }

        private static boolean drop(Slot change) {
            change.release();
            return true;
        }
    }
}
