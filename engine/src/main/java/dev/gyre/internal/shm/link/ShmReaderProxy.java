package dev.gyre.internal.shm.link;

import dev.gyre.DataPath;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.history.WriterHistory;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.Fragmentation;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.rtps.wire.RingNotices;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.RingProducer;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a writer knows of a reader that shares its memory, or has been offered to. The stream is one ring, and a change is
 * acknowledged when the reader has moved past it. The reader never wakes the writer: the writer looks.
 */
public final class ShmReaderProxy {
    /** Looking at the reader's progress costs both sides a cache miss, so it waits for this much. */
    private static final int FRAMES_PER_COLLECTION = 32;

    private static final int BYTES_PER_COLLECTION = 256 << 10;

    /** A ring is filling, and a batch must end, at this part of its limits. */
    private static final int QUARTER = 4;

    private static final long OPEN_RETRY_NS = 1_000_000;

    /** The first change that the reader is owed. */
    public final long firstSn;

    public Match match;

    /** The next change to put in the ring. */
    public long nextSn;

    public long acknowledgedSn;

    /** Whether the reader is known to have matched this writer, and if it is reliable, to have had a ring. */
    public boolean isReady;

    boolean isDead;

    /** The path that the match must move to, or else its own. */
    DataPath path = DataPath.PENDING;

    /** The path that the application was last shown. */
    DataPath publishedPath = DataPath.PENDING;

    private final ReaderWait wait = new ReaderWait();
    private final ShmReaderProxies all;
    private final WriterState writer;
    private final RingLayout layout;
    private final ReaderWaker waker;

    /** Whether newer changes may push older ones out of the ring, as they would in both histories. */
    private final boolean overflows;

    /** Null once the reader has closed it, until the reader asks for another. */
    private @Nullable RingProducer ring;

    /** Whether it wants a ring, and has yet to get one: another thread may have been enlarging the pool. */
    private boolean isOpening = true;

    private boolean owesHeartbeat;
    private boolean owesLiveliness;
    private long collectedFrames;
    private long collectedBytes;

    /** A change from here on reached the reader's host when it was written, however long it has waited for room. */
    private long firstLiveSn;

    /** The changes skipped since the last frame because the reader is not in their audience. */
    private long forOthers;

    ShmReaderProxy(ShmReaderProxies all, Match match) {
        this(all, match, match.includesHistory() ? 1 : all.writer.history.lastSn() + 1);
        startAfter(firstSn - 1);
    }

    /** For a reader that comes from UDP, where it has had all up to a change. */
    ShmReaderProxy(ShmReaderProxies all, Match match, long firstSn, long deliveredSn) {
        this(all, match, firstSn);
        isReady = true;
        owesHeartbeat = true;
        startAfter(deliveredSn);
    }

    private ShmReaderProxy(ShmReaderProxies all, Match match, long firstSn) {
        this.all = all;
        this.writer = all.writer;
        this.match = match;
        this.layout = RingLayout.of(writer.qos, match.qos());
        this.waker = new ReaderWaker(writer, layout);
        this.overflows = !writer.qos.isKeepAll() && !match.qos().isKeepAll();
        this.firstSn = firstSn;
        this.acknowledgedSn = firstSn - 1;
    }

    /** Its ring, if the next change could go straight into that. */
    @Nullable
    RingProducer ringWithRoom() {
        RingProducer current = ring;
        boolean hasAll = path == DataPath.SHARED_MEMORY && nextSn == writer.history.lastSn() + 1 && !owesHeartbeat;
        return current != null && hasAll && !current.header().isClosed() && hasRoom(current) ? current : null;
    }

    /** How many frames may be added before its ring is full, or must be collected or published. It is 1 at least. */
    long framesUntilDue(RingProducer current, boolean isBatching) {
        long untilDue = isBatching
                ? layout.capacity() / QUARTER - current.unpublished()
                : FRAMES_PER_COLLECTION - (current.added() - collectedFrames);
        return Math.clamp(untilDue, 1, layout.capacity() - current.waiting());
    }

    /** Until when a write leaves nothing to do for this reader, unless it has asked to be woken. */
    long quietUntilNs(long nowNs) {
        return waker.isQuiet(nowNs) ? waker.checkNs() : 0;
    }

    /**
     * The history's last samples have gone straight into the ring.
     *
     * @param mustWake whether the reader's requests have yet to be answered for the last of them
     */
    void onAddedDirectly(long lastNs, boolean mustWake) {
        nextSn = writer.history.lastSn() + 1;
        Objects.requireNonNull(ring).onSignOfLife();
        if (mustWake) {
            waker.onPublished(lastNs);
        } else {
            waker.onWritten(lastNs);
        }
    }

    boolean isBatchLong() {
        return ring != null && ring.unpublished() >= layout.capacity() / QUARTER;
    }

    /** Puts in the ring what it can of the history, and shows the reader all that batching has let go. */
    void push(long nowNs) {
        RingProducer current = ring;
        if (current == null || (nextSn > writer.releasedSn + 1 && !owesHeartbeat)) {
            return;
        }
        if ((nextSn <= writer.releasedSn || owesHeartbeat) && isOpen()) {
            pushHistory(current, nowNs);
            waker.showBacklog(nextSn);
        }
        if (ring != null) {
            publish(current, nowNs);
        }
    }

    /**
     * After a push for the application: wakes whoever has asked to be woken, and does the work that no sample should
     * wait for. Returns whether that leaves nothing for {@link #service}.
     */
    boolean afterWrite(long nowNs) {
        RingProducer current = ring;
        if (current == null) {
            return false;
        }
        current.onSignOfLife();
        waker.answerRequests(current);
        current.prepare();
        if (isCollectionDue(current) && !collect(current) && isFilling(current)) {
            waker.onFilling(nowNs);
        }
        return path == DataPath.SHARED_MEMORY && nextSn > writer.releasedSn && !owesHeartbeat && waker.isQuiet(nowNs);
    }

    /**
     * Does all that is due, and returns the next deadline.
     *
     * @param isUrgent whether the application is waiting for acknowledgments
     */
    long service(Outbox outbox, boolean isUrgent, long nowNs) {
        if (isOpening) {
            openRing();
        }
        if (ring != null && isOpen()) {
            push(nowNs);
        }
        RingProducer current = ring;
        if (current == null || RingNotices.isUdp(path)) {
            return isOpening ? nowNs + OPEN_RETRY_NS : Task.NEVER;
        }
        waker.answerRequests(current);
        if (path == DataPath.PENDING && current.isAttached()) {
            path = DataPath.SHARED_MEMORY;
            isReady = true;
            wait.onProgress();
            waker.onProgress();
        }
        boolean isLooking = isUrgent || wait.isLookDue(nowNs) || waker.isCheckDue(nowNs);
        if (isLooking || isCollectionDue(current)) {
            collect(current);
        }
        long noticeNs = path == DataPath.PENDING
                ? waker.offer(outbox, match, current, nowNs)
                : waker.check(outbox, match, current, isLooking && isHeldUp(), nowNs);
        long lookNs = wait.plan(isHeldUp(), path == DataPath.PENDING || waker.isUnanswered(), nowNs);
        if (wait.takeProbe(nowNs)) {
            isDead = current.isDeserted() && !current.header().isClosed();
        }
        if (wait.isExhausted() && overflows && !match.isReliable() && nextSn <= writer.releasedSn) {
            push(nowNs); // The history is about to drop these, and they are newer than what the ring has.
            waker.answerRequests(current);
        }
        return Math.min(noticeNs, lookNs);
    }

    /** Up to where it has had what its reliability promises. A best-effort reader is not waited for for long. */
    public long deliveredSn() {
        if (match.isReliable()) {
            return acknowledgedSn;
        }
        return wait.isExhausted() || ring == null ? Math.max(writer.releasedSn, nextSn - 1) : nextSn - 1;
    }

    void oweHeartbeat(boolean assertsLiveliness) {
        owesHeartbeat = true;
        owesLiveliness |= assertsLiveliness;
        if (assertsLiveliness && ring != null) {
            ring.onSignOfLife();
        }
    }

    public void onNotice(DataPath readersPath, long token) {
        if (RingNotices.isUdp(readersPath)) {
            path = ring == null || token == ring.token() ? readersPath : path;
            isReady |= !match.isReliable();
        } else if (readersPath == DataPath.SHARED_MEMORY) {
            isReady = true;
            oweHeartbeat(false);
        } else if (isOpen()) {
            waker.onProgress();
        } else {
            openRing();
        }
    }

    /** Brings {@link #acknowledgedSn} up to date. */
    public void collect() {
        if (ring != null) {
            collect(ring);
        }
    }

    /** Shows the changes after a sequence number that wait in its ring. */
    void forEachWaiting(long afterSn, Consumer<Slot> action) {
        if (ring != null) {
            ring.forEachWaiting(afterSn, action);
        }
    }

    /** The changes that it has not had as its reliability promises. */
    long countUndelivered() {
        collect();
        if (ring == null) {
            return match.isReliable() ? writer.history.countAfter(acknowledgedSn) : 0;
        }
        return (match.isReliable() ? ring.countWaitingChanges() : 0) + writer.history.countAfter(nextSn - 1);
    }

    /** Sends a best-effort reader what is in a ring that it never attached to. It could not ask for that. */
    void forward(Outbox outbox) {
        if (ring != null && !match.isReliable() && ring.tryWithdraw()) {
            ring.forEachWaiting(0, change -> send(change, outbox));
            outbox.flush();
        }
    }

    /** Sends a best-effort reader what it has not had of the changes that its new destination is past. */
    public void catchUp(long lastSentSn, Outbox outbox) {
        for (Slot change = writer.history.ceiling(nextSn);
                change != null && change.sequenceNumber <= lastSentSn;
                change = writer.history.ceiling(change.sequenceNumber + 1)) {
            if (match.isInAudience(change)) {
                send(change, outbox);
            }
        }
        outbox.flush();
    }

    /** Lets the reader count the samples that will never be in its ring. */
    void onWriterClosing() {
        if (ring != null) {
            ring.header().closeWriter(writer.lastSampleSn(nextSn - 1, match::isInAudience));
        }
    }

    /** What is in the ring stays there for the reader. */
    void endRing() {
        RingProducer current = ring;
        if (current != null) {
            publish(current, 0);
            waker.answerRequests(current);
            collect(current);
            current.header().end();
            all.onEnded(current);
            ring = null;
            waker.detach();
        }
    }

    private void publish(RingProducer current, long nowNs) {
        if (current.publish()) {
            waker.onPublished(nowNs);
        }
    }

    private void pushHistory(RingProducer current, long nowNs) {
        current.header().lastSampleSn(writer.history.lastCommonSampleSn());
        while (nextSn <= writer.releasedSn) {
            Slot change = writer.history.ceiling(nextSn);
            if (change == null || change.sequenceNumber > writer.releasedSn) {
                skipTo(writer.releasedSn + 1);
            } else if (!match.isInAudience(change)) {
                forOthers += change.sequenceNumber >= firstLiveSn ? 1 : 0;
                skipTo(change.sequenceNumber + 1);
            } else if (!hasRoom(current)) {
                if (!overflow(current, nowNs)) {
                    return;
                }
            } else if (forOthers > 0) {
                addHeartbeat(current, nowNs);
            } else if (current.canCarry(change)) {
                addStored(current, change, nowNs);
            } else if (!addCopy(current, change, nowNs)) {
                return;
            }
        }
        if (owesHeartbeat && hasRoom(current)) {
            addHeartbeat(current, nowNs);
        }
    }

    private void addStored(RingProducer current, Slot change, long nowNs) {
        current.add(change, change.sequenceNumber >= firstLiveSn ? change.receptionNs : nowNs);
        nextSn = change.sequenceNumber + 1;
    }

    /**
     * Adds a change that was written while the file had no space. If there is still none, a reliable reader that is about
     * to make some is waited for, and any other match leaves shared memory. Returns whether the change was added.
     */
    private boolean addCopy(RingProducer current, Slot change, long nowNs) {
        collect(current);
        Slot copy = change.tryCopyToFile();
        if (copy == null) {
            return false;
        }
        try {
            boolean isInFile = current.canCarry(copy);
            if (isInFile) {
                addStored(current, copy, nowNs);
            } else if (!match.isReliable() || current.lentBytes() < change.capacity()) {
                path = all.fallback();
            }
            return isInFile;
        } finally {
            copy.release();
        }
    }

    private boolean hasRoom(RingProducer current) {
        if (current.hasRoom()) {
            return true;
        }
        collect(current);
        return current.hasRoom();
    }

    /**
     * Makes room in a ring that has none, so that a reader which comes back finds the newest samples and not the oldest.
     * A change that the history still has must reach the reader, so to get past one the ring starts again from there.
     * A volatile history keeps nothing for a best-effort reader, whose ring gives up only what is replaced, until the
     * writer has waited long enough. Returns whether it has made any room.
     */
    private boolean overflow(RingProducer current, long nowNs) {
        if (!current.isFull()) {
            path = current.isOutOfSpace() ? all.fallback() : path;
            return false;
        }
        boolean isRingAlone = !match.isReliable() && !writer.history.isDurable();
        if (!overflows || (isRingAlone && !wait.isExhausted() && !isOldestReplaced(current))) {
            return false;
        }
        all.restoreHistory();
        WriterHistory history = writer.history;
        long oldestSn = current.firstWaitingSn();
        publish(current, nowNs);
        if (isRingAlone || current.isHeartbeatNext() || !history.contains(oldestSn)) {
            all.onReplaced(current.isHeartbeatNext() ? 0 : oldestSn);
            current.takeBack(1);
        } else if (history.size() <= layout.capacity() / 2 && history.bytes() <= current.maxWaitingBytes() / 2) {
            current.forEachWaiting(oldestSn, all.countIfReplaced);
            current.takeBack(current.waiting());
            nextSn = Math.clamp(oldestSn, acknowledgedSn + 1, Math.max(nextSn, acknowledgedSn + 1));
        } else {
            return false;
        }
        return true;
    }

    /** Whether one of the two histories would have replaced the oldest frame's change by newer ones in the ring. */
    private boolean isOldestReplaced(RingProducer current) {
        int depth = Math.min(writer.qos.depth(), match.qos().depth());
        return current.isHeartbeatNext()
                || (EntityId.isKeyed(writer.writerId) ? current.isOldestFollowedBy(depth) : current.waiting() >= depth);
    }

    private void addHeartbeat(RingProducer current, long nowNs) {
        // A reader takes the group's number to mean that this writer has nothing older to come.
        long groupSn = nextSn > writer.history.lastSn() ? writer.groupSn.getAsLong() : 0;
        current.addHeartbeat(nextSn - 1, groupSn, forOthers, owesLiveliness, nowNs);
        owesHeartbeat = false;
        owesLiveliness = false;
        forOthers = 0;
    }

    /** A copy that was made from a frame is gone by the flush, but is short enough for the outbox to copy. */
    private void send(Slot change, Outbox outbox) {
        int fragments = Fragmentation.fragments(match.route(), change);
        for (int fragment = 1; fragment <= fragments; ) {
            fragment = outbox.change(match.route(), match.guid(), writer.writerId, change, fragment, fragments);
        }
    }

    private boolean isOpen() {
        if (ring != null && ring.header().isClosed()) {
            all.restoreHistory();
            endRing();
            path = RingNotices.isUdp(path) ? path : DataPath.PENDING;
        }
        return ring != null;
    }

    /** A reader that comes back for its history skips whatever it does not need again. */
    private void openRing() {
        if (!isOpening) {
            startAfter(match.includesHistory() ? 0 : acknowledgedSn);
        }
        tryOpen();
    }

    private void startAfter(long deliveredSn) {
        firstLiveSn = writer.history.lastSn() + 1;
        acknowledgedSn = deliveredSn;
        nextSn = deliveredSn + 1;
        forOthers = 0;
    }

    /** The writer must know of this reader by now, since a local one may attach at once. */
    void tryOpen() {
        isOpening = true;
        RingOpener.Result opened = all.opener.open(match, layout, firstLiveSn, overflows, waker);
        ring = opened.ring();
        path = opened.path();
        isOpening = ring == null && path == DataPath.PENDING;
        collectedFrames = 0;
        wait.onProgress();
    }

    private void skipTo(long sequenceNumber) {
        nextSn = sequenceNumber;
        owesHeartbeat = true;
    }

    private boolean isCollectionDue(RingProducer current) {
        return current.added() - collectedFrames >= FRAMES_PER_COLLECTION
                || current.lentBytes() - collectedBytes >= BYTES_PER_COLLECTION;
    }

    private boolean isFilling(RingProducer current) {
        return current.waiting()
                        > Math.min(layout.capacity(), writer.qos.maxSamples()) / QUARTER + FRAMES_PER_COLLECTION
                || current.lentBytes() > current.maxWaitingBytes() / QUARTER;
    }

    /** Returns whether the reader has moved on. */
    private boolean collect(RingProducer current) {
        boolean hasMoved = current.collect();
        collectedFrames = current.added();
        collectedBytes = current.lentBytes();
        long passedSn = (current.waiting() == 0 ? nextSn : current.firstWaitingSn()) - 1;
        // Taking a HEARTBEAT is no advance, since the writer's group may go on causing them.
        if (passedSn > acknowledgedSn && passedSn < nextSn) {
            acknowledgedSn = passedSn;
            writer.advances++;
        }
        if (hasMoved) {
            wait.onProgress();
            waker.onProgress();
        }
        return hasMoved;
    }

    private boolean isHeldUp() {
        return nextSn <= writer.releasedSn
                || owesHeartbeat
                || (match.isReliable() && acknowledgedSn < writer.awaitedSn);
    }
}
