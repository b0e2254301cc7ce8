package dev.gyre.internal.rtps.writer;

import dev.gyre.Counter;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.history.SubmessageLog;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.rate.HostShare;
import dev.gyre.internal.rtps.rate.RemoteHosts;
import dev.gyre.internal.rtps.wire.Fragmentation;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.rtps.wire.Pusher;
import dev.gyre.internal.runtime.Task;
import org.jspecify.annotations.Nullable;

/**
 * The readers that share a route, and the stream that pushes each new change to them once. Each destination has its own
 * position, window and pace, so a slow one delays no other. One on another host also has a {@link HostShare}.
 */
final class Destination implements Pusher {
    private static final long SOCKET_FULL_RETRY_NS = 200_000;

    /** On a way that is shorter than this, a reader's socket holds all that is in flight. */
    private static final long SHORT_ROUND_TRIP_NS = 2_000_000;

    private static final int MAX_BYTES_IN_FLIGHT = 2 << 20;

    /** As discovery gave it. Datagrams take {@link #route()}. */
    final Route matchedRoute;

    final DestinationReaders readers = new DestinationReaders();
    final Pacer repairPacer;

    /** Null on this host, and for discovery. */
    final @Nullable HostShare share;

    private final WriterState writer;
    private final NumberSet gapList = new NumberSet();
    private final Pacer pacer;
    private final SendWindow window;
    private final HeartbeatPolicy heartbeats;

    /** Then one reader's acknowledgment says nothing of the others' sockets. */
    private final boolean isMulticast;

    /** The window follows the fastest reader: it protects the socket, and a stalled reader is repaired later. */
    private long highestAcknowledgedSn;

    private long nextSn;

    /** The next fragment. For a change that goes to each reader by itself, it counts on from one reader to the next. */
    private long nextStep = 1;

    /** Null until a change has taken more than one try to send. */
    private @Nullable HeldChanges held;

    /** Null until a keep-last writer's change has had to wait for its turn. */
    private @Nullable WaitingChanges waiting;

    /** Up to here samples that have not been begun are skipped, for newer ones. */
    private long staleSn;

    private long skippedSn;

    private int lastLength;

    /** The furthest that the stream has got, which a full socket does not take back. */
    private long furthestSn;

    private long furthestStep;

    private long unsentSn = Long.MAX_VALUE;
    private long unsentStep;
    private long pausedUntilNs;
    private long acceptedBytes;
    private long refusedBytes;

    /** Since the last look at whether a HEARTBEAT is to follow. */
    private boolean hasPushed;

    Destination(WriterState writer, Route route, @Nullable RemoteHosts hosts, long nextSn) {
        this.writer = writer;
        this.matchedRoute = route;
        this.pacer = new Pacer(route.window());
        this.repairPacer = new Pacer(route.window());
        this.window = new SendWindow(route.window());
        this.isMulticast = route.isMulticast();
        this.nextSn = nextSn;
        this.heartbeats = new HeartbeatPolicy(writer.qos, EntityId.isKeyed(writer.writerId), route, lastSentSn());
        this.share = hosts == null || route.isLocal() ? null : new HostShare(hosts, route, writer.writerId);
    }

    Route route() {
        return share == null ? matchedRoute : share.route();
    }

    /** Call it once, when the last reader has left. */
    void close() {
        if (held != null) {
            held.releaseUpTo(Long.MAX_VALUE);
        }
        if (waiting != null) {
            waiting.clear();
        }
        if (share != null) {
            share.close();
        }
    }

    void add(ReaderProxy reader) {
        readers.add(reader);
        reader.destination = this;
        heartbeats.onNewReader();
        onReadersChanged();
    }

    void remove(ReaderProxy reader) {
        readers.remove(reader);
        onReadersChanged();
    }

    boolean isEmpty() {
        return readers.size() == 0;
    }

    long lastSentSn() {
        return nextSn - 1;
    }

    /** Up to where every reader here has had what its reliability promises. */
    long deliveredSn() {
        return readers.acknowledgedSn(Math.max(lastSentSn(), staleSn));
    }

    /** The changes still held that a reader has not had as its reliability promises. */
    long undelivered(ReaderProxy reader) {
        long deliveredSn = reader.isReliable ? reader.acknowledgedSn : Math.max(lastSentSn(), reader.firstSn - 1);
        return writer.history.countAfter(deliveredSn);
    }

    /** The change with this sequence number, or else the next one that can still be sent. */
    @Nullable
    Slot ceiling(long sequenceNumber) {
        Slot next = writer.history.ceiling(sequenceNumber);
        next = waiting == null ? next : waiting.ceiling(sequenceNumber, next);
        return held == null ? next : held.ceiling(sequenceNumber, next);
    }

    void onProgress(ReaderProxy reader) {
        highestAcknowledgedSn = Math.max(highestAcknowledgedSn, reader.acknowledgedSn);
        long before = window.outstanding();
        window.onAcknowledged(highestAcknowledgedSn, begunSn());
        if (readers.areAllReliable() && !isMulticast) {
            pacer.refund(before - window.outstanding());
        }
        heartbeats.onProgress();
        if (!heartbeats.doReadersSeeHoles() && readers.seeHoles()) {
            heartbeats.onReadersSeeHoles();
        }
    }

    /**
     * Pushes what the window and the pace allow, with any HEARTBEATs that are due.
     *
     * @param isUrgent whether the application is waiting for acknowledgments
     */
    void send(Outbox outbox, boolean isUrgent, long nowNs) {
        pacer.refill(nowNs);
        if (share == null) {
            push(outbox, isUrgent, nowNs);
        } else {
            pushToHost(share, outbox, isUrgent, nowNs);
        }
    }

    /** Until when {@link #send} would push the writer's next sample at once, for all, and with no HEARTBEAT. */
    long pushesAloneUntilNs(long nowNs) {
        boolean isIdle =
                nextSn == writer.history.lastSn() + 1 && readers.haveAllStartedBy(nextSn) && nowNs >= pausedUntilNs;
        return isIdle && isWindowOpen() && pacer.hasCredit() && (share == null || share.hasRoomForSmall(nowNs))
                ? heartbeats.quietUntilNs(nextSn)
                : 0;
    }

    /** Numbers a small sample and sends it, within that time. A {@link #send} must follow once the history has it. */
    void pushEarly(Outbox outbox, Slot sample, long nowNs) {
        sample.sequenceNumber = nextSn;
        long before = outbox.cost();
        long wireBefore = outbox.wireBytes();
        outbox.change(route(), null, writer.writerId, sample, 1, 1);
        outbox.notePush(this, nextSn, 1);
        outbox.flush();
        advanceTo(nextSn + 1);
        onPushed(outbox.cost() - before);
        if (share != null) {
            share.onPushed(outbox.wireBytes() - wireBefore, nowNs);
            share.onSampleSent(sample.sequenceNumber, 1);
        }
    }

    @Override
    public void onUnsent(long sequenceNumber, long step) {
        if (sequenceNumber < unsentSn) {
            unsentSn = sequenceNumber;
            unsentStep = step;
        }
    }

    /** Settles the stream's position once the outbox is flushed, and returns when it next has something to do. */
    long afterFlush(long nowNs) {
        if (unsentSn != Long.MAX_VALUE) {
            nextSn = unsentSn;
            nextStep = unsentStep;
            unsentSn = Long.MAX_VALUE;
            pausedUntilNs =
                    share == null ? nowNs + SOCKET_FULL_RETRY_NS : share.onRefused(acceptedBytes, refusedBytes, nowNs);
            window.onAcknowledged(lastSentSn(), lastSentSn());
        }
        if (nextSn > furthestSn || (nextSn == furthestSn && nextStep > furthestStep)) {
            furthestSn = nextSn;
            furthestStep = nextStep;
            writer.advances++;
        }
        holdChanges();
        long pushNs = Task.NEVER;
        if (hasMore()) {
            pushNs = Math.max(Math.max(pausedUntilNs, pacer.resumeNs()), share == null ? 0 : share.resumeNs());
        } else if (share != null) {
            share.onIdle();
        }
        if (share != null) {
            share.onBacklog(nextSn <= writer.releasedSn, nowNs);
            holdWaitingChanges(share, nowNs);
        }

        // A timer that has yet to run out is kept, or the next write of a steady stream would wake the agent to set it.
        long timerNs = timerNs();
        return (timerNs > nowNs && readers.isAnyReliable()) || needsHeartbeat() ? Math.min(pushNs, timerNs) : pushNs;
    }

    void sendHeartbeat(Outbox outbox, ReaderProxy reader, long nowNs) {
        sendHeartbeat(outbox, reader, reader.needsHeartbeat(lastSentSn()), 0, nowNs);
    }

    /** Takes in an ACKNACK or a NACK_FRAG, before any repair is sent. */
    void onAnswer(ReaderProxy reader, Feedback answer, long nowNs) {
        if (share != null) {
            share.begin(writer.transportPriority, nowNs);
            share.onAnswer(
                    reader.guid, reader.isTimed(), answer.highestSn(), !answer.numbers.isEmpty(), answer.arrivalNs);
        }
    }

    /**
     * Lets a Gyre reader count what it will never get. The HEARTBEAT also goes to the reader's discovery socket, since
     * a reader that has fallen behind is likely to have a full data socket.
     */
    void sendClosingHeartbeat(Outbox outbox, ReaderProxy reader) {
        if (!reader.peer.isGyre()) {
            return;
        }
        long lastSn = writer.lastSampleSn(reader.acknowledgedSn, reader::isInAudience);
        if (lastSn > reader.acknowledgedSn) {
            outbox.closingHeartbeat(route(), reader.guid, writer, lastSn);
            outbox.closingHeartbeat(route().toDiscoverySocket(), reader.guid, writer, lastSn);
        }
    }

    void assertLiveliness(Outbox outbox, ReaderProxy reader) {
        long last = lastToAnnounce(reader);
        outbox.livelinessHeartbeat(route(), reader.guid, writer, firstToAnnounce(reader, last), last);
    }

    private long lastToAnnounce(ReaderProxy reader) {
        // A volatile Cyclone reader starts after its first HEARTBEAT's last, whatever DATA it has had by then.
        boolean awaitsStart = reader.isReliable && !reader.isReady && !reader.includesHistory;
        return awaitsStart ? reader.firstSn - 1 : Math.max(lastSentSn(), reader.firstSn - 1);
    }

    private long firstToAnnounce(ReaderProxy reader, long last) {
        long firstHeld = Math.min(writer.history.firstSn(), held == null ? Long.MAX_VALUE : held.firstSn());
        return Math.min(Math.max(firstHeld, readers.firstOwedSn(reader)), last + 1);
    }

    /** Bulk is flushed by itself, so what its socket refuses is known to be its own, and holds up nothing else. */
    private void pushToHost(HostShare host, Outbox outbox, boolean isUrgent, long nowNs) {
        host.begin(writer.transportPriority, nowNs);
        if (!readers.isAnyReliable() && host.host().isCongested(nowNs)) {
            long begunSn = begunSn();
            long lastStaleSn = StaleSamples.lastAfter(Math.max(staleSn, begunSn), writer, nowNs);
            staleSn = lastStaleSn > begunSn ? lastStaleSn : staleSn;
        }
        if (host.isBulk()) {
            outbox.flush();
        }
        long wireBefore = outbox.wireBytes();
        long refusedBefore = outbox.refusedBytes();
        push(outbox, isUrgent, nowNs);
        if (hasMore()) {
            probe(host, outbox, nowNs);
        }
        if (host.isBulk()) {
            outbox.flush();
        }
        refusedBytes = outbox.refusedBytes() - refusedBefore;
        acceptedBytes = outbox.wireBytes() - wireBefore - refusedBytes;
    }

    private void push(Outbox outbox, boolean isUrgent, long nowNs) {
        while (hasMore() && pacer.hasCredit() && nowNs >= pausedUntilNs && unsentSn == Long.MAX_VALUE) {
            long before = outbox.cost();
            if (share == null) {
                pushNext(outbox, nowNs);
            } else if (!pushNextInTurn(share, outbox, nowNs)) {
                break;
            }
            onPushed(outbox.cost() - before);
            if (heartbeats.isDueByVolume(lastSentSn()) || isProbeDue(nowNs)) {
                sendHeartbeats(outbox, nowNs);
            }
        }
        boolean hasCause = (hasPushed && (heartbeats.onPushed(lastSentSn(), nowNs) || isProbeDue(nowNs))) || isUrgent;
        if ((hasCause && heartbeats.hasNews(lastSentSn())) || (nowNs >= timerNs() && needsHeartbeat())) {
            sendHeartbeats(outbox, nowNs);
        }
        hasPushed = false;
    }

    /** Whether the sample that has just been pushed in full is to have a HEARTBEAT, to time the way by. */
    private boolean isProbeDue(long nowNs) {
        return share != null && nextStep == 1 && share.wantsSampleTimed(nowNs) && heartbeats.hasNews(lastSentSn());
    }

    private boolean pushNextInTurn(HostShare host, Outbox outbox, long nowNs) {
        boolean isLogged = nextSn >= writer.history.log().firstSn();
        Slot next = isLogged ? null : ceiling(nextSn);
        int length = next == null ? 0 : next.length;
        int fragments = next == null ? 1 : Fragmentation.fragments(route(), next);
        boolean isSmall = fragments == 1;
        long waitingBytes =
                nextSn < writer.releasedSn || !isSmall ? Long.MAX_VALUE : length + Fragmentation.MAX_HEADERS_LENGTH;
        if (!host.mayPush(isSmall, waitingBytes, nowNs)) {
            return false;
        }
        long snBefore = nextSn;
        long wireBefore = outbox.wireBytes();
        lastLength = length;
        pushNext(outbox, nowNs);
        host.onPushed(outbox.wireBytes() - wireBefore, nowNs);
        if (isLogged || (next != null && nextSn > next.sequenceNumber)) {
            host.onSampleSent(lastSentSn(), isLogged ? nextSn - snBefore : fragments);
        }
        return true;
    }

    private void probe(HostShare host, Outbox outbox, long nowNs) {
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            if (reader.isTimed() && reader.isReady && host.wantsProbe(reader.guid, reader.peer.isGyre(), nowNs)) {
                sendHeartbeat(outbox, reader, true, 0, nowNs);
            }
        }
    }

    /** Bulk asks again no sooner than an answer could come, since each answer may cause the same repairs again. */
    private long timerNs() {
        return heartbeats.timerNs(
                writer.crowd, share != null && share.isBulk() ? share.host().baseRoundTripNs() : 0);
    }

    private void sendHeartbeat(Outbox outbox, ReaderProxy reader, boolean asks, long newSn, long nowNs) {
        long last = lastToAnnounce(reader);
        // A reader takes the group's number to mean that this writer has nothing older to come.
        long groupSn = last == writer.history.lastSn() ? writer.groupSn.getAsLong() : 0;
        outbox.heartbeat(route(), reader.guid, writer, firstToAnnounce(reader, last), last, groupSn, !asks);
        if (share != null && asks && reader.isTimed() && reader.isReady) {
            share.onHeartbeat(reader.guid, newSn, nowNs);
        }
    }

    private void onPushed(long cost) {
        pacer.spend(cost);
        window.onSent(cost);
        window.onAcknowledged(highestAcknowledgedSn, begunSn());
        heartbeats.onDataSent(cost);
        hasPushed = true;
    }

    private boolean hasMore() {
        return nextSn <= writer.releasedSn && (nextStep > 1 || isWindowOpen());
    }

    /** On a long way, the last sample and two round trips of data are in flight or being repaired, and in no socket. */
    private boolean isWindowOpen() {
        // A best-effort reader sends nothing that could open a window, and must not wait for a reader that does.
        if (!readers.areAllReliable() || window.isOpen(0)) {
            return true;
        }
        long roundTripNs = share == null ? 0 : share.host().baseRoundTripNs();
        return share != null
                && roundTripNs >= SHORT_ROUND_TRIP_NS
                && window.isOpen(
                        2 * (lastLength + Math.min(share.host().bytesIn(2 * roundTripNs), MAX_BYTES_IN_FLIGHT)));
    }

    private void pushNext(Outbox outbox, long nowNs) {
        SubmessageLog log = writer.history.log();
        if (nextSn >= log.firstSn()) {
            long endSn = outbox.logged(route(), log, nextSn, writer.releasedSn);
            outbox.notePush(this, nextSn, 1);
            advanceTo(endSn);
            return;
        }
        Slot change = ceiling(nextStep == 1 ? Math.max(nextSn, staleSn + 1) : nextSn);
        if (change == null || change.sequenceNumber > nextSn) {
            skipTo(
                    outbox,
                    change == null ? Math.min(writer.releasedSn + 1, log.firstSn()) : change.sequenceNumber,
                    nowNs);
        } else if (change.audience == null && isAlikeForAll(change) && readers.areAllOwed(change)) {
            // What has an audience is always addressed, since a reader that is not known yet may be listening.
            pushStep(outbox, change, null, 1);
        } else {
            ReaderProxy reader = readers.get((int) ((nextStep - 1) / Fragmentation.fragments(route(), change)));
            pushStep(outbox, change, reader, readers.size());
        }
    }

    /** Adds one datagram's worth of a change, for one reader or for all. */
    private void pushStep(Outbox outbox, Slot change, @Nullable ReaderProxy reader, int copies) {
        int fragments = Fragmentation.fragments(route(), change);
        if (reader == null || reader.isOwed(change)) {
            int fragment = (int) ((nextStep - 1) % fragments) + 1;
            int next = reader == null
                    ? outbox.change(route(), null, writer.writerId, change, fragment, fragments)
                    : outbox.changeFor(route(), reader.match, writer.writerId, change, fragment, fragments);
            outbox.notePush(this, nextSn, nextStep);
            nextStep += next - fragment;
        } else {
            if (nextSn >= reader.firstSn && reader.peer.isGyre()) {
                outbox.gapForOthers(route(), reader.guid, writer.writerId, nextSn, gapList);
            } else {
                sendGap(outbox, reader, nextSn + 1);
            }
            nextStep += fragments;
        }
        if (nextStep > (long) copies * fragments) {
            advanceTo(nextSn + 1);
        }
    }

    private void skipTo(Outbox outbox, long sequenceNumber, long nowNs) {
        if (share != null && share.host().isCongested(nowNs)) {
            // A full socket may have had the stream go back over some of them.
            long firstNewSn = Math.max(nextSn, skippedSn + 1);
            writer.counters.addAsOwner(Counter.SAMPLES_SKIPPED, Math.max(0, sequenceNumber - firstNewSn));
            skippedSn = Math.max(skippedSn, sequenceNumber - 1);
        }
        for (int i = 0; i < readers.size(); i++) {
            sendGap(outbox, readers.get(i), sequenceNumber);
        }
        advanceTo(sequenceNumber);
    }

    private void sendGap(Outbox outbox, ReaderProxy reader, long endSn) {
        if (reader.isReliable && endSn > reader.firstSn) {
            outbox.gap(route(), reader.guid, writer.writerId, nextSn, gapList.reset(endSn));
        }
    }

    private void advanceTo(long sequenceNumber) {
        nextSn = sequenceNumber;
        nextStep = 1;
    }

    /** Whether the standard form of a change suits all who listen here, who in a multicast group may be anyone. */
    private boolean isAlikeForAll(Slot change) {
        return change.variants == 0 || !(isMulticast || readers.doesAnyNeedVariantOf(change));
    }

    private boolean needsHeartbeat() {
        return readers.doesAnyNeedHeartbeat(lastSentSn());
    }

    private void sendHeartbeats(Outbox outbox, long nowNs) {
        long newSn = hasPushed && nextStep == 1 && heartbeats.hasNews(lastSentSn()) ? lastSentSn() : 0;
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).needsHeartbeat(lastSentSn())) {
                sendHeartbeat(outbox, readers.get(i), true, newSn, nowNs);
            }
        }
        heartbeats.onSent(lastSentSn(), nowNs);
        window.checkpoint(lastSentSn());
    }

    private void onReadersChanged() {
        highestAcknowledgedSn = readers.highestAcknowledgedSn();
        staleSn = readers.isAnyReliable() ? 0 : staleSn;
        if (share != null && !isEmpty()) {
            boolean mayAllWait = readers.areAllReliable() && !isMulticast;
            share.onReadersChanged(readers.get(0).guid, readers.isAnyReliable(), readers.isAnyTimed(), mayAllWait);
        }
        window.onAcknowledged(lastSentSn(), lastSentSn());

        // A change that is partly sent starts again, unless nobody who is left is owed it.
        advanceTo(Math.max(nextSn, readers.earliestFirstSn()));
    }

    private void holdWaitingChanges(HostShare host, long nowNs) {
        WaitingChanges changes = waiting;
        if (changes == null && nextSn <= writer.releasedSn && host.isBulk() && !writer.qos.isKeepAll()) {
            changes = new WaitingChanges();
            waiting = changes;
        }
        if (changes != null) {
            changes.update(begunSn(), writer, host.host().isCongested(nowNs), nowNs);
        }
    }

    private long begunSn() {
        return nextStep > 1 ? nextSn : lastSentSn();
    }

    private void holdChanges() {
        Slot unfinished = nextStep > 1 ? ceiling(nextSn) : null;
        HeldChanges changes = held;
        if (changes != null) {
            changes.releaseUpTo(share == null ? lastSentSn() : Math.min(lastSentSn(), deliveredSn()));
        }
        if (unfinished != null) {
            changes = changes == null ? new HeldChanges() : changes;
            changes.hold(unfinished);
            held = changes;
        }
    }
}
