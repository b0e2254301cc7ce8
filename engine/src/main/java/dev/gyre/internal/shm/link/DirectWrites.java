package dev.gyre.internal.shm.link;

import dev.gyre.internal.history.WriterHistory;
import dev.gyre.internal.metrics.OwnedCounter;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.Frame;
import dev.gyre.internal.shm.ring.LocalRing;
import dev.gyre.internal.shm.ring.RingProducer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The common write on one host, where the rings are the history. It belongs to the holder of the writer's guard.
 *
 * <p>Whether every reader has room, and every limit allows it, is worked out ahead, for as many samples as can be
 * foreseen. Those then go into the rings with no further check, and the rest of the writer learns of them later, at
 * {@link #settle}. So whoever takes the guard for anything else settles first.
 */
public final class DirectWrites {
    private final ShmReaderProxies readers;
    private final WriterState writer;
    private final OwnedCounter written;
    private final boolean isBatching;

    private RingProducer[] rings = {};

    /** The ring, if there is just one. */
    private @Nullable RingProducer only;

    /** How many more samples may be added, and what one that is lent may pin. */
    private int allowedSamples;

    private long allowedBytes;

    /** Whether a lent sample has to be in the file. */
    private boolean hasRemoteReader;

    /** From this time on a write has more to do. */
    private long dueNs;

    private long lastSn;
    private long lastNs;
    private int unsettled;

    private volatile boolean isRevoked;

    public DirectWrites(ShmReaderProxies readers, OwnedCounter written) {
        this.readers = readers;
        this.writer = readers.writer;
        this.written = written;
        this.isBatching = writer.qos.batching().isPositive();
    }

    public boolean allows(Slot change) {
        return allowedSamples > 0
                && !isRevoked
                && WriterHistory.needsNoStoring(change)
                && (Frame.isInline(change) || allowsLending(change));
    }

    /** Numbers a sample that it {@link #allows}, and adds it. Returns whether that leaves nothing else to do now. */
    public boolean add(Slot sample, long nowNs) {
        sample.sequenceNumber = ++lastSn;
        RingProducer ring = only;
        boolean isDone;
        if (ring == null) {
            isDone = addToAll(sample, nowNs);
        } else {
            isDone = isBatching ? ring.add(sample, nowNs) : ring.addAndPublish(sample, nowNs) && !ring.isAwaited();
        }
        written.add(1);
        unsettled++;
        lastNs = nowNs;
        return --allowedSamples > 0 && nowNs < dueNs && isDone;
    }

    /** The one ring, if a run may add frames to it now. The next chunk is then ready for when the run ends. */
    public @Nullable RingProducer ringForRun() {
        RingProducer ring = only;
        return allowedSamples > 1 && dueNs != 0 && ring != null && ring.reserveNextChunk() ? ring : null;
    }

    public long lastSn() {
        return lastSn;
    }

    public int allowedSamples() {
        return allowedSamples;
    }

    public long dueNs() {
        return dueNs;
    }

    /** As so many calls of {@link #add}, for frames that a run has put in the ring up to an address. */
    public void onRunEnded(int samples, long tailAddress, long addedNs) {
        Objects.requireNonNull(only).onAdded(samples, tailAddress, !isBatching);
        lastSn += samples;
        unsettled += samples;
        allowedSamples -= samples;
        lastNs = addedNs;
    }

    /**
     * Tells the history and the readers' proxies what has been added, allows no more, and returns how many that was.
     *
     * @param isAfterAdd whether the last {@link #add} has left something to do, such as waking a reader
     */
    public int settle(boolean isAfterAdd) {
        int samples = unsettled;
        unsettled = 0;
        allowedSamples = 0;
        if (samples > 0) {
            writer.history.addUnstored(samples);
            readers.onAddedDirectly(lastNs, isAfterAdd && !isBatching);
        }
        return samples;
    }

    /**
     * Allows what the rings and the limits have room for. Returns false if some reader cannot be written to directly.
     *
     * @param batchRoom the samples that may be added before the batch must be let go
     * @param batchDueNs when it must be, or 0 if it has yet to begin
     */
    public boolean renew(int batchRoom, long batchDueNs, long nowNs) {
        assert unsettled == 0;
        int count = readers.count();
        if (count == 0 || writer.history.isDurable()) {
            return false;
        }
        long samples = isBatching ? batchRoom : Integer.MAX_VALUE;
        long pinnedBytes = 0;
        dueNs = isBatching ? batchDueNs : Task.NEVER;
        hasRemoteReader = false;
        rings = rings.length == count ? rings : new RingProducer[count];
        for (int i = 0; i < count; i++) {
            ShmReaderProxy reader = readers.get(i);
            RingProducer ring = reader.ringWithRoom();
            if (ring == null) {
                return false;
            }
            if (rings[i] != ring) {
                rings[i] = ring;
            }
            samples = Math.min(samples, reader.framesUntilDue(ring, isBatching));
            pinnedBytes = Math.max(pinnedBytes, reader.match.isReliable() ? ring.pinnedBytes() : 0);
            dueNs = isBatching ? dueNs : Math.min(dueNs, reader.quietUntilNs(nowNs));
            hasRemoteReader |= !(ring.memory() instanceof LocalRing);
        }
        RingProducer single = count == 1 ? rings[0] : null;
        if (only != single) {
            only = single;
        }
        // Half of the room is for inline samples, so that a lent one may follow any number of those.
        allowedBytes = (writer.history.bytesLeft() - pinnedBytes) / 2;
        allowedSamples =
                (int) Math.min(Math.min(samples, writer.history.samplesLeft()), allowedBytes / Frame.MAX_LENGTH);
        lastSn = writer.history.lastSn();
        return true;
    }

    /** For any thread that has posted something which the next write must see. */
    public void revoke() {
        isRevoked = true;
    }

    public boolean isRevoked() {
        return isRevoked;
    }

    /** For the holder of the guard, before it looks at what has been posted. */
    public void onLookingAtPosts() {
        if (isRevoked) {
            isRevoked = false;
        }
    }

    private boolean allowsLending(Slot change) {
        return change.capacity() <= allowedBytes && (!hasRemoteReader || RingProducer.isInFile(change));
    }

    private boolean addToAll(Slot sample, long nowNs) {
        boolean isDone = true;
        for (RingProducer ring : rings) {
            isDone &= isBatching ? ring.add(sample, nowNs) : ring.addAndPublish(sample, nowNs);
        }
        for (int i = 0; i < rings.length && isDone && !isBatching; i++) {
            isDone = !rings[i].isAwaited();
        }
        return isDone;
    }
}
