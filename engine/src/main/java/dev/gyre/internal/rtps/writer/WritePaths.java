package dev.gyre.internal.rtps.writer;

import dev.gyre.Counter;
import dev.gyre.WriteResult;
import dev.gyre.internal.history.WriterHistory;
import dev.gyre.internal.metrics.OwnedCounter;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.OutboxPool;
import dev.gyre.internal.shm.link.DirectWrites;

/**
 * Chooses where a writer puts each change, and when its batch is let go. The cheapest place that will do is taken: the
 * readers' rings, the log of submessages, or else the history. It belongs to the holder of the writer's guard.
 */
final class WritePaths {
    final WriteRun writeRun;
    final EarlySend early;

    private final RtpsWriter writer;
    private final WriterState state;
    private final MatchedReaders readers;
    private final DirectWrites direct;
    private final Batch batch;
    private final OwnedCounter written;

    /** Whether the history has refused the last write, which so may be waiting for a lifespan to end. */
    private boolean isFull;

    WritePaths(RtpsWriter writer, WriterState state, MatchedReaders readers, OutboxPool outboxes) {
        this.early = new EarlySend(outboxes);
        this.writer = writer;
        this.state = state;
        this.readers = readers;
        this.written = state.counters.own(Counter.SAMPLES_WRITTEN);
        this.direct = new DirectWrites(readers.shared, written);
        this.batch = new Batch(state.qos);
        this.writeRun = new WriteRun(this, writer.guard(), state, direct, batch, written);
    }

    /** Numbers a change and sends it, or says why it is refused. */
    WriteResult write(Slot change, long nowNs) {
        writeRun.end();
        change.receptionNs = nowNs;
        if (!direct.allows(change)) {
            return writeChecked(change, nowNs);
        }
        writeDirectly(change, nowNs);
        return WriteResult.WRITTEN;
    }

    /** For any thread that has posted something which the next write must see. */
    void revoke() {
        direct.revoke();
    }

    boolean isFull() {
        return isFull;
    }

    long batchDeadlineNs() {
        return batch.deadlineNs();
    }

    private void writeDirectly(Slot change, long nowNs) {
        if (!direct.add(change, nowNs)) {
            afterDirectWrite(nowNs);
        }
    }

    /** Does what a write straight into the rings has left to do. */
    void afterDirectWrite(long nowNs) {
        if (batch.addDirect(direct.settle(true), nowNs) && !readers.shared.isBatchLong()) {
            writer.arm(batch.deadlineNs());
        } else {
            releaseBatch();
            writer.send(nowNs);
        }
        try {
            renewDirect(nowNs);
        } catch (OutOfMemoryError _) {
            // The change is written, and the next write tries again.
        }
    }

    private WriteResult writeChecked(Slot change, long nowNs) {
        if (!writer.hasPosts() && early.trySend(change, nowNs)) {
            return addSent(change, nowNs);
        }
        settle();
        direct.onLookingAtPosts();
        if (writer.hasPosts()) {
            writer.serviceInline(false, nowNs);
        }
        if (readers.mayUseLog() && state.history.isForLog(change)) {
            return addToLog(change, nowNs);
        }
        if (WriterHistory.needsNoStoring(change) && renewDirect(nowNs)) {
            if (direct.allows(change) || (collect() && renewDirect(nowNs) && direct.allows(change))) {
                writeDirectly(change, nowNs);
                return WriteResult.WRITTEN;
            }
            settle();
            if (state.history.isFullOfUndelivered()) {
                return WriteResult.BACK_PRESSURED;
            }
        }
        return addToHistory(change, nowNs);
    }

    /** Decides, at the end of a service, whether the next sample may be sent early. */
    void onServiced(long nowNs) {
        early.allow(batch.isOff() && state.history.takesAnySample() ? readers.onlyDestination() : null, nowNs);
    }

    /** The sample is written whatever happens here, and no other may get its number. */
    private WriteResult addSent(Slot sample, long nowNs) {
        try {
            return addToHistory(sample, nowNs);
        } catch (OutOfMemoryError _) {
            if (state.history.lastSn() < sample.sequenceNumber) {
                state.history.skip();
            }
            written.add(1);
            addToBatch(sample, nowNs);
            return WriteResult.WRITTEN;
        }
    }

    private boolean collect() {
        isFull = false;
        return writer.collect();
    }

    private boolean renewDirect(long nowNs) {
        return readers.areAllInSharedMemory()
                && direct.renew(batch.room(), batch.isEmpty() ? 0 : batch.deadlineNs(), nowNs);
    }

    /**
     * Tells the history what has gone straight to the rings or the log. The first sample of a batch is settled as it is
     * written, so an open batch has its deadline already.
     */
    void settle() {
        writeRun.end();
        int samples = direct.settle(false);
        if (samples > 0 && batch.isEmpty()) {
            releaseBatch();
        } else if (samples > 0) {
            batch.addDirect(samples, 0);
        }
    }

    private WriteResult addToLog(Slot sample, long nowNs) {
        if (!state.history.tryLog(sample, state.writerId)) {
            return addToFullLog(sample, nowNs);
        }
        isFull = false;
        written.add(1);
        addToBatch(sample, nowNs);
        return WriteResult.WRITTEN;
    }

    /** A stream that waits for acknowledgments stays in the log. Only the other limits need its samples restored. */
    private WriteResult addToFullLog(Slot sample, long nowNs) {
        if (!state.history.isFullOfUndelivered()) {
            return addToHistory(sample, nowNs);
        }
        // The open batch stays, since most of the history has been sent. A short one now would be acknowledged by
        // itself and make room for only another short one: TCP's silly window syndrome (RFC 813).
        writer.serviceInline(true, nowNs);
        isFull = state.history.isFullOfUndelivered();
        if (!isFull) {
            return readers.mayUseLog() ? addToLog(sample, nowNs) : addToHistory(sample, nowNs);
        }
        writer.arm(state.history.nextExpiryNs());
        return WriteResult.BACK_PRESSURED;
    }

    private WriteResult addToHistory(Slot change, long nowNs) {
        readers.restoreHistory();
        if (!batch.isEmpty() && state.history.wouldReplace(change) > state.releasedSn) {
            releaseBatch();
            writer.serviceInline(false, nowNs);
        }
        writer.expire(nowNs);
        long replacedBefore = state.history.replaced();
        long evictedBefore = state.history.evicted();
        WriteResult result = state.history.add(change);
        if (result == WriteResult.BACK_PRESSURED) {
            // Readers in shared memory send no acknowledgments, so there may be room that is not known of yet.
            releaseBatch();
            writer.serviceInline(true, nowNs);
            result = state.history.add(change);
        }
        state.counters.addAsOwner(Counter.SAMPLES_EVICTED, state.history.evicted() - evictedBefore);
        isFull = result != WriteResult.WRITTEN;
        if (isFull) {
            writer.arm(state.history.nextExpiryNs());
            return result;
        }
        if (change.isSample()) {
            written.add(1);
        }
        state.counters.addAsOwner(Counter.SAMPLES_REPLACED, state.history.replaced() - replacedBefore);
        addToBatch(change, nowNs);
        return result;
    }

    private void addToBatch(Slot change, long nowNs) {
        if (batch.add(change.length, nowNs)) {
            writer.arm(batch.deadlineNs());
        } else {
            releaseBatch();
            writer.send(nowNs);
        }
    }

    void releaseBatch() {
        batch.clear();
        state.releasedSn = state.history.lastSn();
    }
}
