package dev.gyre.internal.protocol;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Backoff;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.Lender;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.WriterFile;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a writer knows of a reader that shares its memory, or has been offered to. The stream is one ring, which loses
 * nothing, and a change is acknowledged when the reader has moved past it. The reader never wakes the writer: while the
 * writer has something to wait for it looks, ever less often.
 */
final class ShmReaderProxy {

    /** The first change that the reader is owed. */
    final long firstSn;

    Match match;

    /** The next change to put in the ring. */
    long nextSn;

    long acknowledgedSn;

    /** Whether the reader is known to have matched this writer, and if it is reliable, to have had a ring. */
    boolean isReady;

    boolean isDead;

    /** The path that the match must move to, or else its own. */
    DataPath path = DataPath.PENDING;

    /** The path that the application was last shown. */
    DataPath publishedPath = DataPath.PENDING;

    private final Backoff notices = new Backoff();
    private final Patience patience = new Patience();
    private final WriterState writer;
    private final WriterFile file;
    private final RingLayout layout;
    private final Consumer<Lender> onEnded;

    /** Null once the reader has closed it, until the reader asks for another. */
    private @Nullable Lender ring;

    private boolean owesHeartbeat;
    private boolean owesLiveliness;

    private long consumed;

    /** A change from here on reached the reader's host when it was written, however long it has waited for room. */
    private long firstLiveSn;

    /** The changes skipped since the last entry because the reader is not in their audience. */
    private long forOthers;

    ShmReaderProxy(WriterState writer, Match match, WriterFile file, Consumer<Lender> onEnded) {
        this.writer = writer;
        this.match = match;
        this.file = file;
        this.layout = RingLayout.of(writer.qos, match.qos());
        this.onEnded = onEnded;
        this.firstSn = match.includesHistory() ? 1 : writer.history.lastSn() + 1;
        this.acknowledgedSn = firstSn - 1;
        openRing();
    }

    /** Up to where it has had what its reliability promises. A best-effort reader is not waited for for long. */
    long deliveredSn() {
        if (match.isReliable()) {
            return acknowledgedSn;
        }
        if (patience.isExhausted() || ring == null) {
            return Math.max(writer.releasedSn, nextSn - 1);
        }
        return nextSn - 1;
    }

    void onSignOfLife() {
        if (ring != null) {
            ring.onSignOfLife();
        }
    }

    void oweHeartbeat(boolean assertsLiveliness) {
        owesHeartbeat = true;
        owesLiveliness |= assertsLiveliness;
    }

    void onNotice(DataPath readersPath, long token) {
        if (Notices.isUdp(readersPath)) {
            path = ring == null || token == ring.token() ? readersPath : path;
            isReady |= !match.isReliable();
        } else if (readersPath == DataPath.SHARED_MEMORY) {
            isReady = true;
            oweHeartbeat(false);
        } else if (isOpen()) {
            notices.restart();
        } else {
            openRing();
        }
    }

    /** Puts what it can in the ring. */
    void push(long nowNs) {
        Lender lender = ring;
        if (lender == null || !isOpen()) {
            return;
        }
        lender.header().lastSampleSn(writer.history.lastCommonSampleSn());
        while (nextSn <= writer.releasedSn) {
            Slot change = writer.history.ceiling(nextSn);
            if (change == null || change.sequenceNumber > writer.releasedSn) {
                skipTo(writer.releasedSn + 1);
            } else if (!ReaderProxy.isInAudience(change, match.guid(), match.peer())) {
                forOthers += change.sequenceNumber >= lender.header().firstLiveSn() ? 1 : 0;
                skipTo(change.sequenceNumber + 1);
            } else if (forOthers > 0 && !sendHeartbeat(lender, nowNs)) {
                return;
            } else if (!Lender.canLend(change)) {
                path = file.fallback();
                return;
            } else if (lender.lend(change, change.sequenceNumber >= firstLiveSn ? change.receptionNs : nowNs)) {
                nextSn = change.sequenceNumber + 1;
            } else {
                return;
            }
        }
        if (owesHeartbeat) {
            sendHeartbeat(lender, nowNs);
        }
    }

    /** After a push: whether it has everything, will find it unprompted, and has too little to give back to ask yet. */
    boolean isQuiet() {
        return ring != null
                && path == DataPath.SHARED_MEMORY
                && nextSn > writer.releasedSn
                && !owesHeartbeat
                && !ring.isCollectionDue()
                && ring.isReaderAwake();
    }

    /**
     * Does all that is due, and returns the next deadline.
     *
     * @param isUrgent whether the application is waiting for acknowledgments
     */
    long service(Outbox outbox, boolean isUrgent, long nowNs) {
        push(nowNs);
        Lender lender = ring;
        if (lender == null) {
            return Task.NEVER;
        }
        if (path == DataPath.PENDING && lender.isAttached()) {
            path = DataPath.SHARED_MEMORY;
            isReady = true;
            patience.onProgress();
        }
        long noticeNs = notify(lender, outbox, nowNs);

        if (isUrgent || patience.isLookDue(nowNs) || lender.isCollectionDue()) {
            lender.collect();
        }
        noteProgress(lender);
        long lookNs = patience.plan(isHeldUp(), noticeNs != Task.NEVER, nowNs);
        if (patience.takeProbe(nowNs)) {
            isDead = lender.isDeserted() && !lender.header().isClosed();
        }
        return Math.min(noticeNs, lookNs);
    }

    /** Brings {@link #acknowledgedSn} up to date. */
    void collect() {
        if (ring != null) {
            ring.collect();
            noteProgress(ring);
        }
    }

    /** The changes that it has not had as its reliability promises. */
    long countUndelivered() {
        collect();
        if (ring == null) {
            return match.isReliable() ? writer.history.countAfter(acknowledgedSn) : 0;
        }
        return (match.isReliable() ? ring.countWaiting() : 0) + writer.history.countAfter(nextSn - 1);
    }

    /** Sends a best-effort reader what is in a ring that it never attached to. It could not ask for that. */
    void forward(Outbox outbox) {
        if (ring == null || match.isReliable()) {
            return;
        }
        ring.withdraw().forEach(change -> send(change, outbox));
        outbox.flush();
    }

    /** Sends a best-effort reader what it has not had of the changes that its new destination is past. */
    void catchUp(long lastSentSn, Outbox outbox) {
        for (Slot change = writer.history.ceiling(nextSn);
                change != null && change.sequenceNumber <= lastSentSn;
                change = writer.history.ceiling(change.sequenceNumber + 1)) {
            if (ReaderProxy.isInAudience(change, match.guid(), match.peer())) {
                send(change, outbox);
            }
        }
        outbox.flush();
    }

    /** Lets the reader count the samples that will never be in its ring. */
    void onWriterClosing() {
        if (ring != null) {
            ring.header()
                    .closeWriter(writer.lastSampleSn(
                            nextSn - 1, change -> ReaderProxy.isInAudience(change, match.guid(), match.peer())));
        }
    }

    /** What is in the ring stays there for the reader. */
    void endRing() {
        collect();
        if (ring != null) {
            ring.header().end();
            onEnded.accept(ring);
            ring = null;
        }
    }

    /** Returns false if the ring is full. */
    private boolean sendHeartbeat(Lender lender, long nowNs) {
        // A reader takes the group's number to mean that this writer has nothing older to come.
        long groupSn = nextSn > writer.history.lastSn() ? writer.groupSn.getAsLong() : 0;
        owesHeartbeat = !lender.heartbeat(nextSn - 1, groupSn, forOthers, owesLiveliness, nowNs);
        owesLiveliness &= owesHeartbeat;
        forOthers = owesHeartbeat ? forOthers : 0;
        return !owesHeartbeat;
    }

    private void send(Slot change, Outbox outbox) {
        int fragments = Fragmentation.fragments(match.route(), change);
        for (int fragment = 1; fragment <= fragments; ) {
            fragment = outbox.change(match.route(), match.guid(), writer.writerId, change, fragment, fragments);
        }
    }

    private boolean isOpen() {
        if (ring != null && ring.header().isClosed()) {
            endRing();
            path = Notices.isUdp(path) ? path : DataPath.PENDING;
        }
        return ring != null;
    }

    /** A reader that comes back for its history skips whatever it does not need again. */
    private void openRing() {
        firstLiveSn = writer.history.lastSn() + 1;
        ring = Lender.open(file, layout, firstLiveSn);
        path = ring == null ? file.fallback() : DataPath.PENDING;
        acknowledgedSn = match.includesHistory() ? 0 : acknowledgedSn;
        nextSn = acknowledgedSn + 1;
        consumed = 0;
        forOthers = 0;
        patience.onProgress();
        notices.restart();
    }

    private void skipTo(long sequenceNumber) {
        nextSn = sequenceNumber;
        owesHeartbeat = true;
    }

    /** Offers the ring until the reader attaches, and rings until it wakes. Returns when to do so again. */
    private long notify(Lender lender, Outbox outbox, long nowNs) {
        if (Notices.isUdp(path)) {
            return Task.NEVER;
        }
        if (lender.takeDoorbell()) {
            notices.restart();
        } else if (path == DataPath.SHARED_MEMORY && !lender.header().isRinging()) {
            return Task.NEVER;
        }
        if (notices.take(nowNs)) {
            writer.counters.addAsOwner(Counter.DOORBELLS_RUNG, path == DataPath.SHARED_MEMORY ? 1 : 0);
            outbox.noticeToReader(match, writer.writerId, path, lender.token(), lender.line(), layout.capacity());
        }
        return notices.dueNs();
    }

    private void noteProgress(Lender lender) {
        long passedSn = (lender.isEmpty() ? nextSn : lender.firstWaitingSn()) - 1;
        // Taking a HEARTBEAT is no advance, since the writer's group may go on causing them.
        if (passedSn > acknowledgedSn) {
            acknowledgedSn = passedSn;
            writer.advances++;
        }
        if (lender.consumed() != consumed) {
            consumed = lender.consumed();
            patience.onProgress();
        }
    }

    private boolean isHeldUp() {
        return nextSn <= writer.releasedSn
                || owesHeartbeat
                || (match.isReliable() && acknowledgedSn < writer.awaitedSn);
    }
}
