package dev.gyre.internal.rtps.reader;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.Heartbeat;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.RingNotice;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.ChangeSink;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.reader.DepartedWriters.Position;
import dev.gyre.internal.rtps.reader.ReorderWindow.State;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.link.DatagramStream;
import dev.gyre.internal.shm.link.RingLink;
import org.jspecify.annotations.Nullable;

/** What a reader knows of one matched writer. It puts that writer's changes together and delivers them in order. */
abstract sealed class WriterProxy extends Task implements DatagramStream
        permits BestEffortWriterProxy, ReliableWriterProxy {
    /** The application wakes a stalled reader when it takes. This only covers the race between the two. */
    static final long STALLED_RETRY_NS = 20_000_000;

    private static final long DRAIN_CHECK_NS = 5_000_000;
    private static final long MAX_DRAIN_NS = 10_000_000_000L;
    private static final int MAX_INLINE_QOS_LENGTH = 4 << 10;

    /** What each number in the window counts for, however short its change: it bounds the heap that their slots take. */
    private static final int BYTES_PER_CHANGE = 4 << 10;

    final RtpsReader reader;
    final Guid guid;
    final Peer peer;
    final ChangeSink sink;
    final ReorderWindow window = new ReorderWindow();

    Route route;

    /** The writer's, as it was last announced. */
    Qos qos;

    /** The first change written after the match. Earlier ones that never come were not lost. */
    long firstLiveSn;

    /** Where an earlier match with this writer left off, or 1. Nothing before it is delivered again. */
    final long resumedSn;

    /** Whether the next change is complete, and waits for room in the history. */
    boolean isStalled;

    /** Null if the writer cannot share memory with this reader. */
    final @Nullable RingLink link;

    private long chargedBytes;
    private long unavailableBelowSn;
    private long finalSn;
    private long retirementNs = NEVER;

    WriterProxy(RtpsReader reader, Match match) {
        this.reader = reader;
        this.guid = match.guid();
        this.peer = match.peer();
        this.route = match.route();
        this.qos = match.qos();
        this.sink = reader.sink.open(match, this::prompt);
        this.link = match.mayShare() ? new RingLink(reader.state, match, sink, this) : null;
        Position position = reader.departed.recall(guid);
        this.firstLiveSn = position.firstLiveSn();
        // Only a HEARTBEAT can show that the writer is a new one, and a best-effort reader gets none.
        boolean resumes = match.isReliable() ? !reader.restoresHistory : !peer.mayReuseGuids();
        this.resumedSn = resumes ? position.nextSn() : 1;
        window.jumpTo(resumedSn);
    }

    final void dispatch(Receiver receiver, EntitySubmessage submessage, long nowNs) {
        if (submessage instanceof RingNotice notice) {
            if (link != null) {
                link.onNotice(notice, nowNs);
            }
        } else if (submessage instanceof Heartbeat heartbeat && heartbeat.isClosing() && peer.isGyre()) {
            onWriterEnded(heartbeat.lastSn());
        } else if (link == null || link.takesDatagrams(nowNs)) {
            onSubmessage(receiver, submessage, nowNs);
            settleCharge();
        }
    }

    /** Delivers at once the samples that continue the last one, if they are in turn and the sink takes them so. */
    final boolean tryPass(SampleBatch batch, long nowNs) {
        boolean isPassed = window.isEmptyAt(batch.firstSn())
                && (link == null || !link.hasRing())
                && batch.maxPayloadLength() <= reader.maxSampleLength
                && sink.tryAdd(batch, reader.agent.arrivalNs());
        if (isPassed) {
            window.jumpTo(batch.lastSn() + 1);
            sink.onAsserted(nowNs);
            onPassed(batch, nowNs);
        }
        return isPassed;
    }

    @Override
    public final Route route() {
        return route;
    }

    @Override
    public final long nextSn() {
        return window.base();
    }

    @Override
    public final long firstLiveSn() {
        return firstLiveSn;
    }

    @Override
    public final boolean mayWait(long bytes) {
        return reader.departed.mayWait(this, bytes);
    }

    @Override
    public final void onWithoutRing(long nowNs) {
        reader.scheduler.runBy(this, nowNs);
    }

    @Override
    public final void onWriterEnded(long lastSampleSn) {
        finalSn = Math.max(finalSn, Math.min(lastSampleSn, Rtps.MAX_SEQUENCE_NUMBER));
    }

    @Override
    public final void resumeAt(long nextSn, long firstLive) {
        discardAll();
        window.jumpTo(nextSn);
        firstLiveSn = firstLive;
        isStalled = false;
    }

    abstract void onSubmessage(Receiver receiver, EntitySubmessage submessage, long nowNs);

    /** Offers a complete change to the history, and returns whether the window is rid of it. */
    abstract boolean deliver(Slot change);

    /** Sends what is due, and returns the next deadline. */
    abstract long respond(Outbox outbox, long nowNs);

    void onPassed(SampleBatch batch, long nowNs) {}

    /** Prompts the writer, if it can be, to say what it has. */
    void askForHeartbeat() {}

    /** Whether all that the writer is known to hold has been delivered. */
    boolean isCaughtUp() {
        return true;
    }

    /** The last change that the writer is known to have written. */
    long lastKnownSn() {
        return window.end() - 1;
    }

    /** Sets when to give up on the writer, or takes that back with {@link #NEVER}. */
    final void retireAt(long timeNs) {
        retirementNs = timeNs;
    }

    final void discardAll() {
        while (window.base() < window.end()) {
            window.discard();
        }
        settleCharge();
    }

    @Override
    protected final long run(long nowNs) {
        long deadlineNs = attend(nowNs, reader.agent.outbox());
        settleCharge();
        return deadlineNs;
    }

    private long attend(long nowNs, Outbox outbox) {
        if (nowNs < retirementNs) {
            return link != null && link.hasRing() ? retirementNs : Math.min(respond(outbox, nowNs), retirementNs);
        }
        if (link != null && !link.finish(nowNs)) {
            return nowNs + STALLED_RETRY_NS;
        }
        if (reader.drainedNs() < retirementNs && nowNs - retirementNs < MAX_DRAIN_NS) {
            return nowNs + DRAIN_CHECK_NS; // Its last datagrams may still be in the socket.
        }
        skipTo(lastKnownSn() + 1, nowNs);
        if (isStalled && mayWait(window.bytes())) {
            return nowNs + STALLED_RETRY_NS;
        }
        if (window.end() > window.base()) {
            sink.onRefused(window.end() - window.base());
        }
        countLost(window.end(), finalSn + 1);
        long nextSn = Math.max(window.end(), finalSn + 1);
        reader.departed.remember(guid, new Position(nextSn, Math.max(nextSn, firstLiveSn)));
        reader.detach(this);
        return NEVER;
    }

    /** Whether a submessage carries something that is still wanted. If not, it is counted. */
    final boolean isNew(Data data, long nowNs) {
        long sn = data.writerSn();
        if (sn >= window.base() && window.state(sn).isWanted()) {
            sink.onAsserted(nowNs);
            return true;
        }
        reader.counters.addAsOwner(
                Counter.SAMPLES_DUPLICATED, !data.isFragment() || data.fragmentStartingNum() == 1 ? 1 : 0);
        return false;
    }

    /** Whether a submessage is the whole of the next change, and no later one has come. */
    final boolean isInTurn(Data data) {
        return window.isEmptyAt(data.writerSn()) && !data.isFragment() && isSupported(data);
    }

    /** Delivers a change that is {@link #isInTurn in turn}. It enters the window only if it has to wait. */
    @SuppressWarnings("ReferenceEquality") // It only spares a reused slot the collector's barrier.
    final void passThrough(Receiver receiver, Data data) {
        Slot change = Reassembly.begin(reader.pool, data);
        if (change == null) {
            return;
        }
        Reassembly.add(change, receiver, data);
        change.receptionNs = reader.agent.arrivalNs();
        if (change.writer != guid) {
            change.writer = guid;
        }
        boolean isDelivered = false;
        try {
            isDelivered = deliver(change);
        } finally {
            if (isDelivered) {
                window.jumpTo(data.writerSn() + 1);
            } else {
                window.set(data.writerSn(), State.COMPLETE, change);
                isStalled = true;
                reader.onStalled();
            }
        }
    }

    /** Stores a submessage that is new and that the window covers. Returns whether its change needs nothing more. */
    final boolean store(Receiver receiver, Data data) {
        long sn = data.writerSn();
        if (!isSupported(data)) {
            sink.onUnsupported();
            window.set(sn, State.REJECTED, null);
            return true;
        }
        Slot change = window.change(sn);
        if (change == null || !Reassembly.continues(change, data)) {
            if (!isAffordable(data)) {
                reader.counters.addAsOwner(Counter.REASSEMBLIES_REFUSED, 1);
                return false;
            }
            change = Reassembly.begin(reader.pool, data);
        }
        boolean isComplete = false;
        if (change != null) {
            isComplete = Reassembly.add(change, receiver, data);
            change.receptionNs = reader.agent.arrivalNs();
        }
        window.set(sn, isComplete ? State.COMPLETE : State.PARTIAL, change);
        return isComplete;
    }

    /** Whether the budget lets the window grow as far as a number. */
    final boolean mayReach(long sn) {
        return sn <= window.base() || sn < window.end() || reader.budget.hasRoom(peer, growthTo(sn), true);
    }

    /** Gives up on whatever has not arrived below a sequence number, and delivers all that it can. */
    final void skipTo(long sn, long nowNs) {
        unavailableBelowSn = Math.max(unavailableBelowSn, sn);
        advance(nowNs);
    }

    final void advance(long nowNs) {
        isStalled = false;
        while (window.base() < window.end()) {
            long sn = window.base();
            State state = window.state(sn);
            Slot change = window.change(sn);
            if (state == State.COMPLETE && change != null) {
                int length = change.length;
                change.writer = guid;
                if (!deliver(change)) {
                    isStalled = true;
                    reader.onStalled();
                    return;
                }
                window.onDelivered(length);
            } else if (state.isWanted() && sn >= unavailableBelowSn) {
                return;
            } else {
                countLost(sn, state == State.REJECTED || state == State.FOR_OTHERS ? sn : sn + 1);
                window.discard();
            }
        }
        if (window.base() < unavailableBelowSn) {
            countLost(window.base(), unavailableBelowSn);
            window.jumpTo(unavailableBelowSn);
        }
    }

    private boolean isSupported(Data data) {
        return data.isUnderstood()
                && data.sampleSize() <= reader.maxSampleLength
                && data.inlineQos().length() <= MAX_INLINE_QOS_LENGTH;
    }

    /** A whole change that waits for no other needs no budget. One that is refused is asked for again, or lost. */
    private boolean isAffordable(Data data) {
        boolean waitsForAnother = this instanceof ReliableWriterProxy && data.writerSn() != window.base();

        return !(data.isFragment() || waitsForAnother)
                || reader.budget.hasRoom(
                        peer, data.sampleSize() + (waitsForAnother ? growthTo(data.writerSn()) : 0), waitsForAnother);
    }

    /** A sample that passes straight through leaves the window as it was, and so costs nothing here. */
    private void settleCharge() {
        long bytes = window.bytes() + Math.max(0, window.end() - window.base() - 1) * BYTES_PER_CHANGE;
        if (bytes != chargedBytes) {
            reader.budget.charge(peer, bytes - chargedBytes);
            chargedBytes = bytes;
        }
    }

    private long growthTo(long sn) {
        return Math.max(0, sn + 1 - window.end()) * BYTES_PER_CHANGE;
    }

    private void prompt() {
        if (link != null && link.hasRing()) {
            link.askForHeartbeat();
        } else {
            askForHeartbeat();
        }
    }

    private void countLost(long fromSn, long toSn) {
        long lost = toSn - Math.max(fromSn, firstLiveSn);
        if (lost > 0) {
            sink.onLost(lost);
        }
    }
}
