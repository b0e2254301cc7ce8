package dev.gyre.internal.rtps.writer;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.history.WriterHistory;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.ReaderProgress;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.AgentContext;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.runtime.CommandQueue;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.link.ShmContext;
import dev.gyre.internal.shm.ring.WriterFile;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The stateful writer of section 8.4.9. Its state belongs to whoever holds its guard. An application thread takes the
 * guard to publish, and sends from there. The agent only tries for it: feedback and matches wait in queues, which every
 * holder drains, so neither side depends on the other's being scheduled.
 */
public final class RtpsWriter extends Task {
    private static final long GUARD_RETRY_NS = 50_000;

    private final Guard guard = new Guard();
    private final FeedbackRing feedback = new FeedbackRing();
    private final Signal progress = new Signal();
    private final AgentContext agent;
    private final Consumer<RtpsWriter> onClosed;
    private final CommandQueue commands;
    private final WriterState state;
    private final MatchedReaders readers;
    private final Repairs repairs;
    private final WritePaths paths;

    /** When the agent is certain to run this writer by. */
    private long armedNs = NEVER;

    private volatile long deliveredSn;
    private volatile long expiries;
    private volatile int readyReaders;
    private volatile boolean isClosed;

    /** The agent tells {@code onClosed} once the writer is closed. */
    public RtpsWriter(ShmContext context, WriterState state, @Nullable WriterFile file, Consumer<RtpsWriter> onClosed) {
        this.agent = context.agent;
        this.onClosed = onClosed;
        this.commands = agent.newCommandQueue();
        this.state = state;
        this.readers = new MatchedReaders(context, state, file);
        this.repairs = new Repairs(state);
        this.paths = new WritePaths(this, state, readers, agent.outboxes());
        state.service = this::settleMatches;
    }

    /** The one guard of a writer. Its instances are under it too. */
    public Guard guard() {
        return guard;
    }

    public WriteRun writeRun() {
        return paths.writeRun;
    }

    /** Takes up a changed QoS, and has the next sample go the whole way through the writer. */
    public void change(Qos qos) {
        acquire();
        state.transportPriority = qos.transportPriority();
        guard.release();
    }

    /**
     * Numbers a change and sends it, for the holder of the guard. The caller keeps its reference.
     *
     * @return null if the writer is closed
     */
    public @Nullable WriteResult write(Slot change, long nowNs) {
        assert guard.isHeldByCaller();
        return isClosed ? null : paths.write(change, nowNs);
    }

    /** As {@link #write}, for a caller that does not hold the guard, and gives up its reference. */
    public @Nullable WriteResult writeAndRelease(Slot change, long nowNs) {
        guard.acquire();
        try {
            return write(change, nowNs);
        } finally {
            guard.release();
            change.release();
        }
    }

    /** Whether the last refusal was for readers in shared memory alone. They have not been asked to hurry yet. */
    public boolean isWaitingForRings() {
        return !paths.isFull();
    }

    /** Takes up the matches that have been posted, on the caller's thread. */
    public void settleMatches(long nowNs) {
        acquire();
        try {
            if (!isClosed) {
                serviceInline(false, nowNs);
            }
        } finally {
            guard.release();
        }
    }

    /**
     * Sends what batching holds back.
     *
     * @param isUrgent whether to ask for acknowledgments too
     * @return the last sequence number written
     */
    public long flush(boolean isUrgent, long nowNs) {
        acquire();
        try {
            if (!isClosed) {
                paths.releaseBatch();
                serviceInline(isUrgent, nowNs);
            }
            return state.history.lastSn();
        } finally {
            guard.release();
        }
    }

    /** Leaves a hole in the sequence numbers, before the next change. */
    public void skip() {
        acquire();
        try {
            readers.restoreHistory();
            state.history.skip();
        } finally {
            guard.release();
        }
    }

    /** A count that rises whenever a reader, or the stream to it, gets further than it has ever been. */
    public long advances() {
        acquire();
        try {
            return readers.advances();
        } finally {
            guard.release();
        }
    }

    /** Tells every reader that the application is alive. */
    public void assertLiveliness(long nowNs) {
        heartbeatAll(true, nowNs);
    }

    /** Tells every reader, best-effort ones too, how far the writer's group has got. */
    public void announceGroup(long nowNs) {
        heartbeatAll(false, nowNs);
    }

    /** As {@link WriterHistory#onClosing}. */
    public void onClosing() {
        post(state.history::onClosing);
    }

    /** Has HEARTBEATs carry the last group number that is in the history of one of the publisher's writers. */
    public void reportGroup(LongSupplier groupSn) {
        post(() -> state.groupSn = groupSn);
    }

    /** Whether a reader has acknowledged a change. */
    public boolean isAcknowledged(Guid reader, long sequenceNumber) {
        acquire();
        try {
            ReaderProxy proxy = readers.get(reader.high(), reader.low());
            return proxy != null && proxy.acknowledgedSn >= sequenceNumber;
        } finally {
            guard.release();
        }
    }

    /** Null if the reader is not matched. */
    public @Nullable ReaderProgress progressOf(Guid reader, long nowNs) {
        acquire();
        try {
            if (!isClosed && !commands.isEmpty()) {
                serviceInline(false, nowNs);
            }
            return readers.progressOf(reader);
        } finally {
            guard.release();
        }
    }

    /** As {@link WriterHistory#withdraw}. */
    public void withdraw(long sequenceNumber) {
        acquire();
        try {
            if (!isClosed) {
                readers.restoreHistory();
                state.history.withdraw(sequenceNumber);
            }
        } finally {
            guard.release();
        }
    }

    /** Matches a reader, or gives a matched one a new route. The next write is certain to see it. */
    public void match(Match reader) {
        postRepeatable(() -> readers.match(reader));
    }

    public void unmatch(Guid reader) {
        postRepeatable(() -> readers.unmatch(reader));
    }

    /** As {@link WriterHistory#keepUnregistrations}. */
    public void keepUnregistrations(int count) {
        post(() -> state.history.keepUnregistrations(count));
    }

    /** Says that a best-effort reader, which never answers for itself, has heard of this writer. */
    public void confirm(Guid reader) {
        postRepeatable(() -> readers.confirm(reader));
    }

    /** The path of a reader that has tried shared memory. Any thread may ask. */
    public @Nullable DataPath path(Guid reader) {
        return state.paths.get(reader);
    }

    /** Up to where every matched reader has had what its reliability promises. */
    public long deliveredSn() {
        return deliveredSn;
    }

    /** It changes whenever the history may have gained room. */
    public long roomVersion() {
        return deliveredSn + expiries;
    }

    /** The matched readers that are known to have matched this writer in turn. */
    public int readyReaders() {
        return readyReaders;
    }

    /** Raised when {@link #roomVersion()}, {@link #readyReaders()} or {@link #isClosed()} changes. */
    public Signal progress() {
        return progress;
    }

    public boolean isClosed() {
        return isClosed;
    }

    /** Releases the history. Returns false if the writer was closed already. */
    public boolean close() {
        acquire();
        if (isClosed) {
            guard.release();
            return false;
        }
        try {
            isClosed = true;
            readers.close(agent.outboxes());
        } finally {
            state.history.close();
            guard.release();
            progress.raise();
            agent.execute(this::forget);
        }
        return true;
    }

    public int writerId() {
        return state.writerId;
    }

    /** For the agent. If the ring is full and the guard taken, the feedback is lost, as it might be on the wire. */
    public void onFeedback(Receiver receiver, EntitySubmessage submessage, long nowNs) {
        Feedback entry = feedback.claim();
        if (entry == null) {
            run(nowNs);
            entry = feedback.claim();
        }
        if (entry != null) {
            entry.copy(receiver, submessage, agent.arrivalNs());
            feedback.publish();
            paths.revoke();
        }
        agent.scheduler().runBy(this, nowNs);
    }

    @Override
    protected long run(long nowNs) {
        if (!guard.tryAcquire()) {
            return nowNs + GUARD_RETRY_NS;
        }
        try {
            paths.settle();
            if (isClosed) {
                commands.runAll();
                return NEVER;
            }
            if (nowNs >= paths.batchDeadlineNs()) {
                paths.releaseBatch();
            }
            armedNs = service(agent.outbox(), false, nowNs);
            return armedNs;
        } finally {
            guard.release();
        }
    }

    /** Whether a command or some feedback waits for the holder of the guard. */
    boolean hasPosts() {
        return !commands.isEmpty() || feedback.peek() != null;
    }

    /** Takes the guard, for anything but a write. */
    private void acquire() {
        guard.acquire();
        paths.settle();
        paths.early.forbid();
    }

    /** Looks how far the readers in shared memory have got, and returns whether that is any further. */
    boolean collect() {
        readers.shared.collect();
        long delivered = readers.settle();
        boolean isFurther = delivered != deliveredSn;
        if (isFurther) {
            deliveredSn = delivered;
            progress.raise();
        }
        return isFurther;
    }

    /** The change is written whatever happens here. A caller who was thrown at would write it a second time. */
    void send(long nowNs) {
        try {
            if (!readers.push(nowNs)) {
                serviceInline(false, nowNs);
            }
        } catch (OutOfMemoryError _) {
            agent.scheduler().wake(this);
        }
    }

    /** For the agent, once the writer is closed. The commands that are left do nothing but leave the backlog. */
    private void forget() {
        onClosed.accept(this);
        agent.scheduler().cancel(this);
        commands.runAll();
    }

    private void post(Runnable command) {
        commands.add(() -> runIfOpen(command));
        paths.revoke();
        agent.scheduler().wake(this);
    }

    private void postRepeatable(Repeatable command) {
        commands.add((Repeatable) () -> runIfOpen(command));
        paths.revoke();
        agent.scheduler().wake(this);
    }

    private void runIfOpen(Runnable command) {
        if (!isClosed) {
            command.run();
        }
    }

    private void heartbeatAll(boolean assertsLiveliness, long nowNs) {
        acquire();
        Outbox outbox = null;
        try {
            // Once the writer is closed the transport may be too, and then there is no new outbox to be had.
            if (!isClosed) {
                outbox = agent.outboxes().acquire();
                readers.shared.oweHeartbeats(assertsLiveliness);
                arm(service(outbox, false, nowNs));
                readers.heartbeatAll(outbox, assertsLiveliness, nowNs);
            }
        } finally {
            if (outbox != null) {
                agent.outboxes().release(outbox);
            }
            guard.release();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the guard's holder writes it.
    void expire(long nowNs) {
        long before = state.history.expired();
        if (state.history.expire(nowNs)) {
            state.counters.add(Counter.SAMPLES_EXPIRED, state.history.expired() - before);
            expiries++;
            progress.raise();
        }
    }

    void serviceInline(boolean isUrgent, long nowNs) {
        Outbox outbox = agent.outboxes().acquire();
        try {
            arm(service(outbox, isUrgent, nowNs));
        } finally {
            agent.outboxes().release(outbox);
        }
    }

    void arm(long deadlineNs) {
        if (deadlineNs < armedNs) {
            armedNs = deadlineNs;
            agent.scheduler().wake(this);
        }
    }

    /** Does all that is due, and returns the next deadline. */
    private long service(Outbox outbox, boolean isUrgent, long nowNs) {
        assert guard.isHeldByCaller();
        expire(nowNs);
        boolean haveReadersChanged = commands.runAll() > 0;
        for (Feedback entry = feedback.peek(); entry != null; entry = feedback.peek()) {
            haveReadersChanged |= answer(entry, outbox, nowNs);
            feedback.remove();
        }
        long repairNs = repairs.resume(readers.proxies(), outbox, nowNs);
        long nextNs = Math.min(readers.send(outbox, isUrgent, nowNs), Math.min(repairNs, paths.batchDeadlineNs()));

        long delivered = readers.settle();
        state.showBacklog();
        paths.onServiced(nowNs);
        haveReadersChanged |= readers.shared.takeChanged();
        if (haveReadersChanged) {
            readyReaders = readers.countReady();
        }
        if (haveReadersChanged || delivered != deliveredSn) {
            deliveredSn = delivered;
            progress.raise();
        }
        return paths.isFull() ? Math.min(nextNs, state.history.nextExpiryNs()) : nextNs;
    }

    /** Returns whether the reader may just have become ready. */
    private boolean answer(Feedback entry, Outbox outbox, long nowNs) {
        if (entry.path != null) {
            readers.onNotice(entry.readerHigh, entry.readerLow, entry.path, entry.token, outbox);
            return true;
        }
        ReaderProxy reader = readers.get(entry.readerHigh, entry.readerLow);
        if (reader == null || !reader.isReliable) {
            return false;
        }
        boolean wasReady = reader.isReady;
        if (entry.isAckNack()) {
            repairs.onAckNack(reader, entry, outbox, nowNs);
        } else {
            repairs.onNackFrag(reader, entry, outbox, nowNs);
        }
        return reader.isReady != wasReady;
    }
}
