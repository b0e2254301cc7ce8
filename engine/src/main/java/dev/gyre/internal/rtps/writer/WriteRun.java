package dev.gyre.internal.rtps.writer;

import dev.gyre.internal.history.SubmessageLog;
import dev.gyre.internal.history.WriterHistory;
import dev.gyre.internal.metrics.OwnedCounter;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.shm.link.DirectWrites;
import dev.gyre.internal.shm.ring.Frame;
import dev.gyre.internal.shm.ring.RingProducer;
import org.jspecify.annotations.Nullable;

/**
 * The common write of a busy writer: a run of small, plain samples of one instance, each copied straight to where the
 * last one ended. That is in the one reader's ring, or in the {@link SubmessageLog}.
 *
 * <p>A sample that has gone the whole way through the writer begins a run. All that was found out for that sample then
 * holds for the next ones too: the writer's policies, its instance, its readers and its limits. Whoever is about to use
 * the history, the batch or the readers {@linkplain #end() ends} the run first, and the rest of the writer learns of its samples then.
 */
public final class WriteRun {
    /** What no event announces is seen this late at most: a step of the clock, or the failure of an agent. */
    private static final long MAX_RUN_NS = 20_000;

    private final WritePaths paths;
    private final Guard guard;
    private final DirectWrites direct;
    private final OwnedCounter written;
    private final WriterHistory history;
    private final Batch batch;
    private final int writerId;
    private final boolean isBatching;

    /** When the run is over. It is 0 if there is none. */
    private long untilNs;

    private long keyHashHigh;
    private long keyHashLow;
    private long epochOffsetNs;
    private long lastNs;
    private long snBefore;
    private long lastSn;
    private long lastAllowedSn;

    /** Where the first sample went, where the next goes, and how far that may move. */
    private long start;

    private long position;
    private long limit;

    /** Null if the run is in the log. */
    private @Nullable RingProducer ring;

    private long frameNumberLessSn;
    private long logEntry;

    WriteRun(WritePaths paths, Guard guard, WriterState state, DirectWrites direct, Batch batch, OwnedCounter written) {
        this.paths = paths;
        this.guard = guard;
        this.direct = direct;
        this.written = written;
        this.history = state.history;
        this.batch = batch;
        this.writerId = state.writerId;
        this.isBatching = state.qos.batching().isPositive();
    }

    /** For any thread: numbers, stamps and sends a plain sample, or returns false if it is not one of a run. */
    public boolean tryWrite(Slot sample, long nowNs) {
        if (nowNs >= untilNs || !guard.tryAcquire()) {
            return false;
        }
        try {
            return lastSn != lastAllowedSn
                    && nowNs < untilNs
                    && sample.keyHashHigh == keyHashHigh
                    && sample.keyHashLow == keyHashLow
                    && !direct.isRevoked()
                    && (ring != null ? addFrame(ring, sample, nowNs) : addToLog(sample, nowNs));
        } finally {
            guard.release();
        }
    }

    /**
     * For the holder of the guard, which has just written a plain sample. A run begins if the last was like it, and
     * recent.
     */
    public void offerToBegin(Slot sample, long nowNs) {
        assert guard.isHeldByCaller() && untilNs == 0;
        boolean isBusy =
                nowNs - lastNs < MAX_RUN_NS && sample.keyHashHigh == keyHashHigh && sample.keyHashLow == keyHashLow;
        keyHashHigh = sample.keyHashHigh;
        keyHashLow = sample.keyHashLow;
        lastNs = nowNs;
        if (isBusy && Frame.isInline(sample) && (beginInRing(nowNs) || beginInLog(sample, nowNs))) {
            epochOffsetNs = sample.sourceTimestampNs - nowNs;
        }
    }

    /** Tells the ring or the log what the run has added, if there is a run. */
    void end() {
        if (untilNs != 0) {
            untilNs = 0;
            int samples = (int) (lastSn - snBefore);
            if (ring != null) {
                direct.onRunEnded(samples, position, lastNs);
            } else {
                history.onLogged(samples, position);
                batch.addWithin(samples, (int) (position - start));
            }
        }
    }

    private boolean addFrame(RingProducer to, Slot sample, long nowNs) {
        long frame = position;
        long end = frame + Frame.lengthOfInline(sample.length);
        if (end > limit || sample.length > Frame.MAX_INLINE_LENGTH) {
            return false;
        }
        position = end;
        number(sample, nowNs);
        Frame.putInline(frame, sample, nowNs, 0);
        Frame.publish(frame, lastSn + frameNumberLessSn);
        written.add(1);
        if (!isBatching && to.isAwaited()) {
            end();
            paths.afterDirectWrite(nowNs);
        }
        return true;
    }

    private boolean addToLog(Slot sample, long nowNs) {
        long at = position;
        long entry = logEntry;
        if (at >= limit || !SubmessageLog.hasRoom(at, entry) || sample.length > SubmessageLog.MAX_SAMPLE_LENGTH) {
            return false;
        }
        position = at + SubmessageLog.lengthOf(sample);
        logEntry = entry - SubmessageLog.ENTRY_LENGTH;
        number(sample, nowNs);
        SubmessageLog.put(at, entry, sample, writerId, nowNs);
        written.add(1);
        return true;
    }

    private void number(Slot sample, long nowNs) {
        sample.sequenceNumber = ++lastSn;
        sample.sourceTimestampNs = nowNs + epochOffsetNs;
        lastNs = nowNs;
    }

    private boolean beginInRing(long nowNs) {
        RingProducer only = direct.ringForRun();
        if (only == null) {
            return false;
        }
        if (ring != only) {
            ring = only;
        }
        frameNumberLessSn = only.added() - direct.lastSn() - 1;
        limit = only.chunkLimit();
        begin(direct.lastSn(), direct.allowedSamples(), only.tailAddress(), direct.dueNs(), nowNs);
        return true;
    }

    private boolean beginInLog(Slot sample, long nowNs) {
        SubmessageLog log = history.log();
        if (batch.isEmpty() || !log.endsWith(sample.sequenceNumber)) {
            return false;
        }
        ring = null;
        logEntry = log.nextEntry();
        limit = log.endAddress() + batch.bytesLeft() - SubmessageLog.MAX_SUBMESSAGES_LENGTH;
        long allowed = Math.min(batch.room(), history.samplesLeft() + 1);
        begin(sample.sequenceNumber, allowed, log.endAddress(), batch.deadlineNs(), nowNs);
        return true;
    }

    /** The last of the samples that are allowed has more to do, so it is left to the writer. */
    private void begin(long sn, long allowed, long address, long dueNs, long nowNs) {
        snBefore = sn;
        lastSn = sn;
        lastAllowedSn = sn + Math.max(0, allowed - 1);
        start = address;
        position = address;
        untilNs = Math.min(dueNs, nowNs + MAX_RUN_NS);
    }
}
