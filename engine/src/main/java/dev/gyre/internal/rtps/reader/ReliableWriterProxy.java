package dev.gyre.internal.rtps.reader;

import dev.gyre.Counter;
import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.Gap;
import dev.gyre.internal.codec.Heartbeat;
import dev.gyre.internal.codec.HeartbeatFrag;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.CountFilter;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.reader.ReorderWindow.State;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.transport.UdpAddress;
import org.jspecify.annotations.Nullable;

/**
 * The reliable reader's side of one match, section 8.4.12.2. It answers in the cycle after it is asked, so that the
 * application sees a sample, and can reply to it, before the system call that acknowledges it. Only a large sample
 * is acknowledged at once.
 */
final class ReliableWriterProxy extends WriterProxy {
    /** A hole that no HEARTBEAT has confirmed may be only reordering. */
    private static final long REORDER_TOLERANCE_NS = 1_000_000;

    private static final long FIRST_GREETING_INTERVAL_NS = 20_000_000;
    private static final long MAX_GREETING_INTERVAL_NS = 2_000_000_000;
    private static final int MAX_NACK_FRAGS = 16;

    /** A few of these fill a writer's window, and reading one takes far longer than sending an ACKNACK. */
    private static final int LARGE_SAMPLE_LENGTH = 256 << 10;

    private final CountFilter heartbeats = new CountFilter();
    private final CountFilter heartbeatFrags = new CountFilter();
    private final NackPolicy nacks = new NackPolicy();
    private final NumberSet numbers;
    private final boolean includesHistory;

    private boolean hasHeartbeat;
    private boolean wasLastSampleLarge;
    private boolean owesAckNack;
    private boolean wantsHeartbeat;
    private long greetingIntervalNs = FIRST_GREETING_INTERVAL_NS;
    private @Nullable Route replyRoute;

    /** The last change that the writer is known to have sent in full. */
    private long availableSn;

    /** From HEARTBEAT_FRAG: the change that the writer is still sending, and how far it has got. */
    private long sendingSn;

    private long sendingLastFragment;

    ReliableWriterProxy(RtpsReader reader, Match match) {
        super(reader, match);
        numbers = reader.numbers;
        includesHistory = match.includesHistory();
    }

    @Override
    void onSubmessage(Receiver receiver, EntitySubmessage submessage, long nowNs) {
        boolean wasStalled = isStalled;
        if (submessage instanceof Data data) {
            onData(receiver, data, nowNs);
        } else if (submessage instanceof Heartbeat heartbeat) {
            onHeartbeat(receiver, heartbeat, nowNs);
        } else if (submessage instanceof Gap gap) {
            onGap(gap, nowNs);
        } else if (submessage instanceof HeartbeatFrag heartbeatFrag) {
            onHeartbeatFrag(heartbeatFrag, nowNs);
        }
        if (isStalled != wasStalled) {
            owesAckNack |= wasStalled;
            reader.scheduler.runBy(this, nowNs);
        }
    }

    @Override
    boolean deliver(Slot change) {
        return sink.offer(change);
    }

    @Override
    void onPassed(SampleBatch batch, long nowNs) {
        availableSn = Math.max(availableSn, batch.lastSn());
        nacks.onArrival(batch.firstSn(), nowNs);
    }

    @Override
    void askForHeartbeat() {
        wantsHeartbeat = true;
        reader.scheduler.runBy(this, 0);
    }

    @Override
    long lastKnownSn() {
        return Math.max(availableSn, super.lastKnownSn());
    }

    @Override
    boolean isCaughtUp() {
        return hasHeartbeat && window.base() > availableSn;
    }

    @Override
    long respond(Outbox outbox, long nowNs) {
        if (isStalled) {
            advance(nowNs);
            owesAckNack |= !isStalled;
        }
        if (!hasHeartbeat) {
            return greet(outbox, nowNs);
        }

        if (isMissingAnything() && nowNs >= nextNackNs()) {
            nacks.onSent(window.base(), askForRepairs(outbox), nowNs);
            reader.counters.addAsOwner(Counter.NACKS_SENT, 1);
        } else if (owesAckNack || wantsHeartbeat) {
            sendAckNack(outbox, numbers.reset(window.base()), !wantsHeartbeat);
            wantsHeartbeat = false;
        }
        flush(outbox);

        if (isStalled) {
            return nowNs + STALLED_RETRY_NS;
        }
        return isMissingAnything() ? nextNackNs() : NEVER;
    }

    private void onData(Receiver receiver, Data data, long nowNs) {
        long sn = data.writerSn();
        wasLastSampleLarge = data.sampleSize() >= LARGE_SAMPLE_LENGTH;
        if (!hasHeartbeat) {
            firstLiveSn = Math.min(firstLiveSn, sn);
        }
        availableSn = Math.max(availableSn, data.isFragment() ? sn - 1 : sn);
        if (isInTurn(data)) {
            sink.onAsserted(nowNs);
            nacks.onArrival(sn, nowNs);
            passThrough(receiver, data);
        } else if (isNew(data, nowNs) && hasRoomFor(data)) {
            nacks.onArrival(sn, nowNs);
            if (store(receiver, data)) {
                advance(nowNs);
            }
        }
        if (hasHeartbeat && !isStalled && window.base() <= availableSn) {
            reader.scheduler.runBy(this, Math.max(nowNs + REORDER_TOLERANCE_NS, nextNackNs()));
        }
    }

    /** What finds no room is asked for again later. The next change always has room, so the reader always moves on. */
    private boolean hasRoomFor(Data data) {
        long sn = data.writerSn();
        Slot partial = window.change(sn);
        boolean hasRoom = window.covers(sn)
                && (sn == window.base()
                        || (partial != null && Reassembly.continues(partial, data))
                        || data.sampleSize() > reader.maxSampleLength
                        || window.bytes() + data.sampleSize() <= reader.maxReorderBytes);
        reader.counters.addAsOwner(Counter.REASSEMBLIES_REFUSED, hasRoom ? 0 : 1);
        return hasRoom;
    }

    private void onHeartbeat(Receiver receiver, Heartbeat heartbeat, long nowNs) {
        if (!heartbeats.accept(heartbeat.count(), nowNs)) {
            return;
        }
        if (heartbeat.assertsLiveliness()) {
            sink.onAsserted(nowNs);
        }
        long firstSn = heartbeat.firstSn();
        if (!hasHeartbeat) {
            hasHeartbeat = true;
            if (heartbeat.lastSn() < resumedSn - 1 && peer.mayReuseGuids()) {
                // It is a new writer. Gyre's own end their HEARTBEATs early, until the reader answers.
                discardAll();
                window.jumpTo(1);
            }
            firstLiveSn = Math.min(firstLiveSn, heartbeat.lastSn() + 1);
            firstSn = includesHistory ? firstSn : Math.max(firstSn, firstLiveSn);
        }
        availableSn = Math.max(availableSn, heartbeat.lastSn());
        skipTo(firstSn, nowNs);

        if (heartbeat.currentGsn() != 0 && window.base() > heartbeat.lastSn()) {
            sink.onGroupProgress(heartbeat.currentGsn(), heartbeat.lastSn());
        }
        noteReplyLocator(receiver);
        nacks.onWriterHeard();
        owesAckNack |= !heartbeat.isFinal();
        if (owesAckNack && wasLastSampleLarge && !isMissingAnything()) {
            respond(reader.agent.outbox(), nowNs);
        }
        if (owesAckNack || isMissingAnything()) {
            reader.scheduler.runBy(this, nowNs);
        }
    }

    private void onHeartbeatFrag(HeartbeatFrag heartbeat, long nowNs) {
        if (heartbeatFrags.accept(heartbeat.count(), nowNs) && heartbeat.writerSn() >= sendingSn) {
            sendingSn = heartbeat.writerSn();
            sendingLastFragment = heartbeat.lastFragmentNum();
            availableSn = Math.max(availableSn, sendingSn - 1);
            if (hasHeartbeat && isMissingAnything()) {
                reader.scheduler.runBy(this, Math.max(nowNs, nextNackNs()));
            }
        }
    }

    private void onGap(Gap gap, long nowNs) {
        NumberSet list = gap.gapList();
        if (gap.isForOthers()) {
            nacks.onArrival(gap.gapStart(), nowNs);
            markUnwanted(gap.gapStart(), State.FOR_OTHERS);
        } else if (gap.gapStart() <= window.base()) {
            if (list.base() > window.base()) {
                nacks.onArrival(window.base(), nowNs);
            }
            skipTo(list.base(), nowNs);
        } else {
            for (long sn = gap.gapStart(); sn < list.base() && window.covers(sn); sn++) {
                markUnwanted(sn, State.IRRELEVANT);
            }
        }
        for (long sn = list.ceiling(window.base()); sn != NumberSet.NONE; sn = list.ceiling(sn + 1)) {
            markUnwanted(sn, State.IRRELEVANT);
        }
        advance(nowNs);
    }

    private void markUnwanted(long sn, State state) {
        if (window.covers(sn) && window.state(sn).isWanted() && mayReach(sn)) {
            window.set(sn, state, null);
        }
    }

    private long nextNackNs() {
        return nacks.allowedNs(window.base(), reader.crowd());
    }

    /** While the history is full, repairs would only have to wait too. */
    private boolean isMissingAnything() {
        return !isStalled && (window.base() <= availableSn || isMissingSentFragments());
    }

    private boolean isMissingSentFragments() {
        return sendingSn > availableSn
                && window.covers(sendingSn)
                && window.state(sendingSn).isWanted()
                && Reassembly.findMissing(window.change(sendingSn), 1, sendingLastFragment, numbers);
    }

    /** Asks for a HEARTBEAT, which a writer that thinks this reader has everything would otherwise never send. */
    private long greet(Outbox outbox, long nowNs) {
        // While the match may yet get a ring, its link does the asking.
        if (link == null || !link.isPending()) {
            sendAckNack(outbox, numbers.reset(peer.wantsGreetingAtZero() ? 0 : window.base()), false);
            flush(outbox);
        }
        greetingIntervalNs = Math.min(2 * greetingIntervalNs, MAX_GREETING_INTERVAL_NS);
        return nowNs + greetingIntervalNs;
    }

    /** A peer's built-in writers all speak at once, and one datagram can answer them. */
    private void flush(Outbox outbox) {
        if (EntityId.isBuiltin(reader.readerId)) {
            reader.agent.flushSoon();
        } else {
            outbox.flush();
        }
    }

    /** Asks for missing changes whole, and for partial ones by fragment. Returns the last change asked for. */
    private long askForRepairs(Outbox outbox) {
        long lastSn = Math.min(availableSn, window.base() + NumberSet.MAX_BITS - 1);
        long lastAskedSn = window.base();
        int budget = MAX_NACK_FRAGS;
        for (long sn = window.base(); sn <= lastSn && budget > 0; sn++) {
            if (window.state(sn) == State.PARTIAL) {
                budget = askForFragments(outbox, sn, Long.MAX_VALUE, budget);
                lastAskedSn = sn;
            }
        }
        if (isMissingSentFragments()) {
            askForFragments(outbox, sendingSn, sendingLastFragment, budget);
        }

        numbers.reset(window.base());
        for (long sn = window.base(); sn <= lastSn; sn++) {
            if (window.state(sn) == State.MISSING) {
                numbers.add(sn);
                lastAskedSn = Math.max(lastAskedSn, sn);
            }
        }
        sendAckNack(outbox, numbers, true);
        return lastAskedSn;
    }

    /** Returns what is left of a budget of NACK_FRAGs. */
    private int askForFragments(Outbox outbox, long sn, long lastFragment, int budget) {
        int left = budget;
        for (long from = 1;
                left > 0 && Reassembly.findMissing(window.change(sn), from, lastFragment, numbers);
                left--) {
            outbox.nackFrag(replyRoute(), reader.readerId, guid, sn, numbers, reader.nextCount());
            from = numbers.base() + NumberSet.MAX_BITS;
        }
        return left;
    }

    private void sendAckNack(Outbox outbox, NumberSet readerSnState, boolean isFinal) {
        if (hasHeartbeat && peer.isGyre()) {
            // The writer times its HEARTBEATs by this, even while losses hold the acknowledgments back.
            readerSnState.extendTo(availableSn);
        }
        outbox.ackNack(replyRoute(), reader.readerId, guid, readerSnState, reader.nextCount(), isFinal);
        owesAckNack = false;
    }

    private Route replyRoute() {
        return replyRoute == null ? route : replyRoute;
    }

    private void noteReplyLocator(Receiver receiver) {
        UdpAddress known = replyRoute().addresses().getFirst();
        if (receiver.replyPort() == 0 || known.isIpv6()) {
            replyRoute = null;
        } else if (known.port() != receiver.replyPort() || known.hostKey() != receiver.replyAddress()) {
            replyRoute = route.to(UdpAddress.of(receiver.replyAddress(), receiver.replyPort()));
        }
    }
}
