package dev.gyre.internal.rtps.writer;

import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.history.SubmessageLog;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.Fragmentation;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.rtps.wire.Pusher;
import dev.gyre.internal.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The readers that share a route, and the stream that pushes each new change to them once. Each destination has its own
 * position, window and pace, so a slow one delays no other.
 */
final class Destination implements Pusher {
    private static final long SOCKET_FULL_RETRY_NS = 200_000;

    final Route route;
    final Pacer repairPacer;

    private final WriterState writer;
    private final List<ReaderProxy> readers = new ArrayList<>(1);
    private final NumberSet gapList = new NumberSet();
    private final Pacer pacer;
    private final SendWindow window;
    private final HeartbeatPolicy heartbeats;

    /** Then one reader's acknowledgment says nothing of the others' sockets. */
    private final boolean isMulticast;

    private boolean isFlowControlled;

    /** The window follows the fastest reader: it protects the socket, and a stalled reader is repaired later. */
    private long highestAcknowledgedSn;

    /** From here on every reader is owed every change. */
    private long latestFirstSn;

    private long nextSn;

    /** The next fragment. For a change that goes to each reader by itself, it counts on from one reader to the next. */
    private long nextStep = 1;

    /** A change that is partly sent, which is finished even if the history replaces it meanwhile. */
    private @Nullable Slot unfinished;

    /** The furthest that the stream has got, which a full socket does not take back. */
    private long furthestSn;

    private long furthestStep;

    private long unsentSn = Long.MAX_VALUE;
    private long unsentStep;
    private long pausedUntilNs;

    /** Since the last look at whether a HEARTBEAT is to follow. */
    private boolean hasPushed;

    private long audienceSn;
    private @Nullable Peer audiencePeer;
    private boolean isPeerInAudience;

    Destination(WriterState writer, Route route, long nextSn) {
        this.writer = writer;
        this.route = route;
        this.pacer = new Pacer(route.window());
        this.repairPacer = new Pacer(route.window());
        this.window = new SendWindow(route.window());
        this.isMulticast = route.isMulticast();
        this.nextSn = nextSn;
        this.heartbeats = new HeartbeatPolicy(writer.qos, EntityId.isKeyed(writer.writerId), route, lastSentSn());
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
        if (readers.isEmpty()) {
            hold(null);
        }
    }

    boolean isEmpty() {
        return readers.isEmpty();
    }

    long lastSentSn() {
        return nextSn - 1;
    }

    /** Up to where every reader here has had what its reliability promises. */
    long deliveredSn() {
        long delivered = lastSentSn();
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            delivered = reader.isReliable ? Math.min(delivered, reader.acknowledgedSn) : delivered;
        }
        return delivered;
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
        boolean isUnfinishedNext = unfinished != null
                && unfinished.sequenceNumber >= sequenceNumber
                && (next == null || next.sequenceNumber > unfinished.sequenceNumber);
        return isUnfinishedNext ? unfinished : next;
    }

    /** The first change that a reader may be told about. Anything before it, it is told to skip. */
    long firstOwedSn(ReaderProxy reader) {
        long first = reader.firstSn;
        if (reader.peer.sharesStateBetweenReaders()) {
            for (int i = 0; i < readers.size(); i++) {
                ReaderProxy sibling = readers.get(i);
                first = sibling.isReliable ? Math.min(first, sibling.acknowledgedSn + 1) : first;
            }
        }
        return first;
    }

    void onProgress(ReaderProxy reader) {
        highestAcknowledgedSn = Math.max(highestAcknowledgedSn, reader.acknowledgedSn);
        long before = window.outstanding();
        window.onAcknowledged(highestAcknowledgedSn, nextStep > 1 ? nextSn : lastSentSn());
        if (isFlowControlled && !isMulticast) {
            pacer.refund(before - window.outstanding());
        }
        heartbeats.onProgress();
        if (!heartbeats.doReadersSeeHoles() && areReadyGyreReaders()) {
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
        while (hasMore() && pacer.hasCredit() && nowNs >= pausedUntilNs && unsentSn == Long.MAX_VALUE) {
            long before = outbox.cost();
            pushNext(outbox);
            onPushed(outbox.cost() - before);
            if (heartbeats.isDueByVolume(lastSentSn())) {
                sendHeartbeats(outbox, nowNs);
            }
        }

        boolean hasCause = (hasPushed && heartbeats.onPushed(lastSentSn(), nowNs)) || isUrgent;
        hasPushed = false;
        if ((hasCause && heartbeats.hasNews(lastSentSn()))
                || (nowNs >= heartbeats.timerNs(writer.crowd) && needsHeartbeat())) {
            sendHeartbeats(outbox, nowNs);
        }
    }

    /** Until when {@link #send} would push the writer's next sample at once, for all, and with no HEARTBEAT. */
    long pushesAloneUntilNs(long nowNs) {
        boolean isIdle = nextSn == writer.history.lastSn() + 1 && nextSn >= latestFirstSn && nowNs >= pausedUntilNs;
        return isIdle && (!isFlowControlled || window.isOpen()) && pacer.hasCredit()
                ? heartbeats.quietUntilNs(nextSn)
                : 0;
    }

    /** Numbers a small sample and sends it, within that time. A {@link #send} must follow once the history has it. */
    void pushEarly(Outbox outbox, Slot sample) {
        sample.sequenceNumber = nextSn;
        long before = outbox.cost();
        outbox.change(route, null, writer.writerId, sample, 1, 1);
        outbox.notePush(this, nextSn, 1);
        outbox.flush();
        advanceTo(nextSn + 1);
        onPushed(outbox.cost() - before);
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
            pausedUntilNs = nowNs + SOCKET_FULL_RETRY_NS;
            window.onAcknowledged(lastSentSn(), lastSentSn());
        }
        if (nextSn > furthestSn || (nextSn == furthestSn && nextStep > furthestStep)) {
            furthestSn = nextSn;
            furthestStep = nextStep;
            writer.advances++;
        }
        hold(nextStep > 1 ? ceiling(nextSn) : null);

        long pushNs = hasMore() ? Math.max(pausedUntilNs, pacer.resumeNs()) : Task.NEVER;
        // A timer that has yet to run out is kept, or the next write of a steady stream would wake the agent to set it.
        long timerNs = heartbeats.timerNs(writer.crowd);
        return timerNs > nowNs || needsHeartbeat() ? Math.min(pushNs, timerNs) : pushNs;
    }

    void sendHeartbeat(Outbox outbox, ReaderProxy reader) {
        long last = lastToAnnounce(reader);
        // A reader takes the group's number to mean that this writer has nothing older to come.
        long groupSn = last == writer.history.lastSn() ? writer.groupSn.getAsLong() : 0;
        boolean isFinal = !reader.needsHeartbeat(lastSentSn());
        outbox.heartbeat(route, reader.guid, writer, firstToAnnounce(reader, last), last, groupSn, isFinal);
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
            outbox.closingHeartbeat(route, reader.guid, writer, lastSn);
            outbox.closingHeartbeat(route.toDiscoverySocket(), reader.guid, writer, lastSn);
        }
    }

    /** Whether a change's audience has one of a participant's readers. Each asks in turn, so the answer is kept. */
    @SuppressWarnings("ReferenceEquality") // A participant has one Peer.
    boolean isAnyInAudience(Slot change, Peer peer) {
        if (change.sequenceNumber != audienceSn || peer != audiencePeer) {
            audienceSn = change.sequenceNumber;
            audiencePeer = peer;
            isPeerInAudience = false;
            for (int i = 0; i < readers.size() && !isPeerInAudience; i++) {
                ReaderProxy reader = readers.get(i);
                isPeerInAudience = reader.peer == peer && reader.match.isInAudience(change);
            }
        }
        return isPeerInAudience;
    }

    void assertLiveliness(Outbox outbox, ReaderProxy reader) {
        long last = lastToAnnounce(reader);
        outbox.livelinessHeartbeat(route, reader.guid, writer, firstToAnnounce(reader, last), last);
    }

    private long lastToAnnounce(ReaderProxy reader) {
        // A volatile Cyclone reader starts after its first HEARTBEAT's last, whatever DATA it has had by then.
        boolean awaitsStart = reader.isReliable && !reader.isReady && !reader.includesHistory;
        return awaitsStart ? reader.firstSn - 1 : Math.max(lastSentSn(), reader.firstSn - 1);
    }

    private long firstToAnnounce(ReaderProxy reader, long last) {
        long firstHeld = unfinished == null ? writer.history.firstSn() : Math.min(writer.history.firstSn(), nextSn);
        return Math.min(Math.max(firstHeld, firstOwedSn(reader)), last + 1);
    }

    private void onPushed(long cost) {
        pacer.spend(cost);
        window.onSent(cost);
        window.onAcknowledged(highestAcknowledgedSn, nextStep > 1 ? nextSn : lastSentSn());
        heartbeats.onDataSent(cost);
        hasPushed = true;
    }

    private boolean hasMore() {
        return nextSn <= writer.releasedSn && (nextStep > 1 || !isFlowControlled || window.isOpen());
    }

    private void pushNext(Outbox outbox) {
        SubmessageLog log = writer.history.log();
        if (nextSn >= log.firstSn()) {
            long endSn = outbox.logged(route, log, nextSn, writer.releasedSn);
            outbox.notePush(this, nextSn, 1);
            advanceTo(endSn);
            return;
        }
        Slot change = ceiling(nextSn);
        if (change == null || change.sequenceNumber > nextSn) {
            skipTo(outbox, change == null ? Math.min(writer.releasedSn + 1, log.firstSn()) : change.sequenceNumber);
        } else if (change.audience == null && isAlikeForAll(change) && (nextSn >= latestFirstSn || isForAll(change))) {
            // What has an audience is always addressed, since a reader that is not known yet may be listening.
            pushStep(outbox, change, null, 1);
        } else {
            ReaderProxy reader = readers.get((int) ((nextStep - 1) / Fragmentation.fragments(route, change)));
            pushStep(outbox, change, reader, readers.size());
        }
    }

    /** Adds one datagram's worth of a change, for one reader or for all. */
    private void pushStep(Outbox outbox, Slot change, @Nullable ReaderProxy reader, int copies) {
        int fragments = Fragmentation.fragments(route, change);
        if (reader == null || reader.isOwed(change)) {
            int fragment = (int) ((nextStep - 1) % fragments) + 1;
            int next = reader == null
                    ? outbox.change(route, null, writer.writerId, change, fragment, fragments)
                    : outbox.changeFor(route, reader.match, writer.writerId, change, fragment, fragments);
            outbox.notePush(this, nextSn, nextStep);
            nextStep += next - fragment;
        } else {
            if (nextSn >= reader.firstSn && reader.peer.isGyre()) {
                outbox.gapForOthers(route, reader.guid, writer.writerId, nextSn, gapList);
            } else {
                sendGap(outbox, reader, nextSn + 1);
            }
            nextStep += fragments;
        }
        if (nextStep > (long) copies * fragments) {
            advanceTo(nextSn + 1);
        }
    }

    private void skipTo(Outbox outbox, long sequenceNumber) {
        for (int i = 0; i < readers.size(); i++) {
            sendGap(outbox, readers.get(i), sequenceNumber);
        }
        advanceTo(sequenceNumber);
    }

    private void sendGap(Outbox outbox, ReaderProxy reader, long endSn) {
        if (reader.isReliable && endSn > reader.firstSn) {
            outbox.gap(route, reader.guid, writer.writerId, nextSn, gapList.reset(endSn));
        }
    }

    private void advanceTo(long sequenceNumber) {
        nextSn = sequenceNumber;
        nextStep = 1;
    }

    /** Whether the standard form of a change suits all who listen here, who in a multicast group may be anyone. */
    private boolean isAlikeForAll(Slot change) {
        if (change.variant == null) {
            return true;
        }
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).peer.variant() == change.variant) {
                return false;
            }
        }
        return !isMulticast;
    }

    private boolean isForAll(Slot change) {
        for (int i = 0; i < readers.size(); i++) {
            if (!readers.get(i).isOwed(change)) {
                return false;
            }
        }
        return true;
    }

    private boolean areReadyGyreReaders() {
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            if (reader.isReliable && !(reader.isReady && reader.peer.isGyre())) {
                return false;
            }
        }
        return true;
    }

    private boolean needsHeartbeat() {
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).needsHeartbeat(lastSentSn())) {
                return true;
            }
        }
        return false;
    }

    private void sendHeartbeats(Outbox outbox, long nowNs) {
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).needsHeartbeat(lastSentSn())) {
                sendHeartbeat(outbox, readers.get(i));
            }
        }
        heartbeats.onSent(lastSentSn(), nowNs);
        window.checkpoint(lastSentSn());
    }

    private void onReadersChanged() {
        audiencePeer = null;
        // A best-effort reader sends nothing that could open a window, and must not wait for a reader that does.
        isFlowControlled = readers.stream().allMatch(reader -> reader.isReliable);
        highestAcknowledgedSn = readers.stream()
                .mapToLong(reader -> reader.acknowledgedSn)
                .max()
                .orElse(0);
        window.onAcknowledged(lastSentSn(), lastSentSn());

        // A change that is partly sent starts again, unless nobody who is left is owed it.
        var firstSns = readers.stream().mapToLong(reader -> reader.firstSn).summaryStatistics();
        latestFirstSn = firstSns.getMax();
        advanceTo(readers.isEmpty() ? nextSn : Math.max(nextSn, firstSns.getMin()));
    }

    private void hold(@Nullable Slot change) {
        if (change != unfinished) {
            if (change != null) {
                change.retain();
            }
            if (unfinished != null) {
                unfinished.release();
            }
            unfinished = change;
        }
    }
}
