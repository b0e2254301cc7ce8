package dev.gyre.internal.protocol;

import dev.gyre.Guid;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.history.Slot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The readers that share a route, and the stream that pushes each new change to them once. Each destination has its own
 * position, window and pace, so a slow one delays no other.
 */
final class Destination {
    private static final long SOCKET_FULL_RETRY_NS = 200_000;

    final Route route;
    final Pacer repairPacer;

    private final WriterState writer;
    private final List<ReaderProxy> readers = new ArrayList<>();
    private final NumberSet gapList = new NumberSet();
    private final Pacer pacer;
    private final SendWindow window;
    private final HeartbeatPolicy heartbeats;
    private boolean isFlowControlled;

    private long nextSn;
    private int nextFragment = 1;

    /** A change that is partly sent, which is finished even if the history replaces it meanwhile. */
    private @Nullable Slot unfinished;

    private long unsentSn = Long.MAX_VALUE;
    private int unsentFragment;
    private long pausedUntilNs;

    Destination(WriterState writer, Route route) {
        this.writer = writer;
        this.route = route;
        this.pacer = new Pacer(route.window());
        this.repairPacer = new Pacer(route.window());
        this.window = new SendWindow(route.window());
        this.nextSn = writer.history.lastSn() + 1;
        this.heartbeats = new HeartbeatPolicy(writer.qos, route, lastSentSn());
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

    /** The window follows the fastest reader: the socket is what it protects, and a stalled reader is repaired later. */
    void onProgress(ReaderProxy reader) {
        window.onAcknowledged(reader.acknowledgedSn, lastSentSn());
        heartbeats.onProgress();
    }

    /**
     * Pushes what the window and the pace allow, with any HEARTBEATs that are due.
     *
     * @param isUrgent whether the application is waiting for acknowledgments
     */
    void send(Outbox outbox, boolean isUrgent, long nowNs) {
        pacer.refill(nowNs);
        boolean hasPushed = false;
        while (hasMore() && pacer.hasCredit() && nowNs >= pausedUntilNs && unsentSn == Long.MAX_VALUE) {
            long before = outbox.cost();
            pushNext(outbox);
            long cost = outbox.cost() - before;
            pacer.spend(cost);
            window.onSent(cost);
            heartbeats.onDataSent(cost);
            hasPushed = true;
            if (heartbeats.isDueByVolume(lastSentSn())) {
                sendHeartbeats(outbox, nowNs);
            }
        }

        boolean hasCause = isUrgent || (hasPushed && heartbeats.mayPiggyback(nowNs));
        if ((hasCause && heartbeats.hasNews(lastSentSn())) || (nowNs >= heartbeats.timerNs() && needsHeartbeat())) {
            sendHeartbeats(outbox, nowNs);
        }
    }

    /** The socket had no room for a datagram that began with this push. */
    void onUnsent(long sequenceNumber, int fragment) {
        if (sequenceNumber < unsentSn) {
            unsentSn = sequenceNumber;
            unsentFragment = fragment;
        }
    }

    /** Settles the stream's position once the outbox is flushed, and returns when it next has something to do. */
    long afterFlush(long nowNs) {
        if (unsentSn != Long.MAX_VALUE) {
            nextSn = unsentSn;
            nextFragment = unsentFragment;
            unsentSn = Long.MAX_VALUE;
            pausedUntilNs = nowNs + SOCKET_FULL_RETRY_NS;
            window.onAcknowledged(lastSentSn(), lastSentSn());
        }
        hold(nextFragment > 1 ? ceiling(nextSn) : null);

        long pushNs = hasMore() ? Math.max(pausedUntilNs, pacer.resumeNs()) : Task.NEVER;
        return needsHeartbeat() ? Math.min(pushNs, heartbeats.timerNs()) : pushNs;
    }

    void sendHeartbeat(Outbox outbox, ReaderProxy reader) {
        // A volatile Cyclone reader starts after its first HEARTBEAT's last, whatever DATA it has had by then.
        boolean awaitsStart = !reader.isReady && !reader.includesHistory;
        long last = awaitsStart ? reader.firstSn - 1 : Math.max(lastSentSn(), reader.firstSn - 1);
        long firstHeld = unfinished == null ? writer.history.firstSn() : Math.min(writer.history.firstSn(), nextSn);
        long first = Math.min(Math.max(firstHeld, firstOwedSn(reader)), last + 1);
        boolean isFinal = !reader.needsHeartbeat(lastSentSn());
        outbox.heartbeat(route, reader.guid, writer.writerId, first, last, writer.nextHeartbeatCount(), isFinal);
    }

    private boolean hasMore() {
        return nextSn <= writer.releasedSn && (nextFragment > 1 || !isFlowControlled || window.isOpen());
    }

    private void pushNext(Outbox outbox) {
        Slot change = ceiling(nextSn);
        if (change == null || change.sequenceNumber > nextSn) {
            skipTo(outbox, change == null ? writer.releasedSn + 1 : change.sequenceNumber);
        } else if (change.audience != null && !isForAll(change)) {
            pushToAudience(outbox, change);
        } else {
            int fragments = Fragmentation.fragments(route, change);
            int fragment = nextFragment;
            nextFragment = outbox.change(route, null, writer.writerId, change, fragment, fragments);
            outbox.notePush(this, nextSn, fragment);
            if (nextFragment > fragments) {
                advanceTo(nextSn + 1);
            }
        }
    }

    private void skipTo(Outbox outbox, long sequenceNumber) {
        for (int i = 0; i < readers.size(); i++) {
            sendGap(outbox, readers.get(i), sequenceNumber);
        }
        advanceTo(sequenceNumber);
    }

    private void pushToAudience(Outbox outbox, Slot change) {
        int fragments = Fragmentation.fragments(route, change);
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            if (reader.isInAudience(change)) {
                for (int fragment = 1; fragment <= fragments; ) {
                    fragment = outbox.change(route, reader.guid, writer.writerId, change, fragment, fragments);
                }
            }
        }
        for (int i = 0; i < readers.size(); i++) {
            if (!readers.get(i).isInAudience(change)) {
                sendGap(outbox, readers.get(i), nextSn + 1);
            }
        }
        advanceTo(nextSn + 1);
    }

    private void sendGap(Outbox outbox, ReaderProxy reader, long endSn) {
        if (reader.isReliable) {
            Guid guid = reader.guid;
            outbox.gap(route, guid, writer.writerId, nextSn, gapList.reset(endSn));
        }
    }

    private void advanceTo(long sequenceNumber) {
        nextSn = sequenceNumber;
        nextFragment = 1;
    }

    private boolean isForAll(Slot change) {
        for (int i = 0; i < readers.size(); i++) {
            if (!readers.get(i).isInAudience(change)) {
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

    /** A best-effort reader sends nothing that could open a window, and must not wait for a reader that does. */
    private void onReadersChanged() {
        isFlowControlled = readers.stream().allMatch(reader -> reader.isReliable);
        window.onAcknowledged(lastSentSn(), lastSentSn());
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
