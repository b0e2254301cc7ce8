package dev.gyre.internal.protocol;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.shm.ring.Borrower;
import dev.gyre.internal.shm.ring.EntryRing;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.RingHeader;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.transport.DatagramBatch;
import dev.gyre.internal.transport.DatagramSender;
import java.util.List;
import java.util.Objects;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;

/** A feed whose one entry is always refused, so that every poll finds work and one feed serves every trial. */
final class StalledFeed {
    private static final Guid GUID = new Guid(1, 1);
    private static final long TOKEN = 42;
    private static final int SEQUENCE_NUMBER_IN_ENTRY = 8;

    static final ProtocolCore CORE =
            new ProtocolCore(GUID, new ReassemblyBudget(Plane.DATA, 0, 0), new Nowhere(), Nowhere::new, () -> {});
    static final RingFeed FEED = newFeed();

    private StalledFeed() {}

    private static RingFeed newFeed() {
        Qos qos = Qos.reliable();
        var pool = new SlotPool();
        var counters = new Counters();
        RtpsReader reader = CORE.newReader(CORE.newIntake(), 1, qos, 0, pool, (_, _) -> _ -> false, counters);
        var peer = new Peer(GUID, 0, DataPath.PENDING, 0);
        var route = new Route(List.of(), Route.MAX_DATAGRAM_LENGTH, 0);
        var match = new Match(GUID, peer, route, false, true, false, qos, GUID);
        RingLayout layout = RingLayout.of(qos, qos);
        Borrower ring = Objects.requireNonNull(Borrower.attach(withOneEntry(layout), layout, TOKEN, pool, counters));
        return new RingFeed(new ReliableWriterProxy(reader, match), match, ring, () -> {});
    }

    private static PeerFile withOneEntry(RingLayout layout) {
        var memory = new UnsafeBuffer(UnsafeApi.allocateMemory(layout.length()), layout.length());
        memory.setMemory(0, layout.length(), (byte) 0);
        new RingHeader(memory).offer(TOKEN, 1);
        var entries = new EntryRing(
                new UnsafeBuffer(memory, RingHeader.LENGTH, EntryRing.length(layout.capacity())), layout.capacity());
        entries.buffer().putLong(entries.offset() + SEQUENCE_NUMBER_IN_ENTRY, 1);
        entries.publish();
        return new Memory(memory.addressOffset());
    }

    private record Memory(long ringAddress) implements PeerFile {
        @Override
        public long address(long position, int length) {
            return ringAddress;
        }

        @Override
        public void close() {}
    }

    private static final class Nowhere implements DatagramSender {
        @Override
        public int send(DatagramBatch batch) {
            return batch.size();
        }

        @Override
        public void close() {}
    }
}
