package dev.gyre.internal.shm.link;

import dev.gyre.DataPath;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.ring.Frame;
import dev.gyre.internal.shm.ring.LocalRing;
import dev.gyre.internal.shm.ring.RingHeader;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.RingMemory;
import dev.gyre.internal.shm.ring.RingProducer;
import dev.gyre.internal.shm.ring.WriterFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a writer's rings: in its file for readers elsewhere, and in its pool for those of its own participant. */
final class RingOpener {
    /**
     * A ring that is on offer, or none.
     *
     * @param path {@link DataPath#PENDING}, unless the match has to use UDP. With no ring it means to try again.
     */
    record Result(@Nullable RingProducer ring, DataPath path) {}

    private static final Result BUSY = new Result(null, DataPath.PENDING);

    private final ShmContext context;
    private final WriterState writer;
    private final @Nullable WriterFile file;

    RingOpener(ShmContext context, WriterState writer, @Nullable WriterFile file) {
        this.context = context;
        this.writer = writer;
        this.file = file;
    }

    boolean canReach(Match reader) {
        return reader.mayShare() && (file != null || context.agent.isLocal(reader.guid()));
    }

    /** The path to take when a slot is not in the file. */
    DataPath fallback() {
        return file == null ? DataPath.UDP_UNAVAILABLE : file.fallback();
    }

    /** It also tells the waker how to reach the ring's reader. */
    Result open(Match reader, RingLayout layout, long firstLiveSn, boolean overflows, ReaderWaker waker) {
        Slot chunk = writer.pool.tryAcquireForRing(Frame.CHUNK_LENGTH);
        if (chunk == null) {
            return BUSY;
        }
        boolean isLocal = context.agent.isLocal(reader.guid());
        RingMemory memory = isLocal ? localMemory() : chunk.filePosition == Segment.PRIVATE ? null : fileMemory();
        if (memory == null) {
            chunk.release();
            return isLocal ? BUSY : new Result(null, fallback());
        }
        long token = isLocal ? LocalRing.TOKEN : Objects.requireNonNull(file).newToken();
        var ring = new RingProducer(writer.pool, memory, chunk, layout, token);
        // It is made first, since a local reader would attach to a ring that the writer had then lost for want of heap.
        var opened = new Result(ring, DataPath.PENDING);
        if (memory instanceof LocalRing local) {
            var offer = new LocalOffers.Offer(context, writer, reader.guid().entityId(), local);
            ring.offer(firstLiveSn, true, overflows);
            waker.attach(offer);
            offer.post();
        } else {
            Wakeups.Remote remote = context.wakeups().open(reader.peer().guid());
            ring.offer(firstLiveSn, remote != null, overflows);
            waker.attach(remote);
        }
        return opened;
    }

    private @Nullable RingMemory localMemory() {
        Slot header = writer.pool.tryAcquireForRing(RingHeader.LENGTH);
        return header == null ? null : new LocalRing(header);
    }

    private @Nullable RingMemory fileMemory() {
        WriterFile shared = Objects.requireNonNull(file);
        Segment header = shared.acquireRing(RingHeader.LENGTH);
        return header == null ? null : new RingMemory.InFile(shared, header);
    }
}
