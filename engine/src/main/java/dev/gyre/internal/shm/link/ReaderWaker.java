package dev.gyre.internal.shm.link;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.runtime.Backoff;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.RingMemory;
import dev.gyre.internal.shm.ring.RingProducer;
import org.jspecify.annotations.Nullable;

/**
 * Gets a reader to come to its ring. A thread that has asked to be woken is woken at once. A reader that only polls
 * costs its writer no system call, unless it leaves frames waiting: then a <em>doorbell</em> datagram has its agent move
 * them to its history, which acknowledges them and makes room.
 */
final class ReaderWaker {
    /** Checks fall on multiples of this, so that all of a participant's writers share one wake-up of the agent. */
    private static final long CHECK_INTERVAL_NS = 5_000_000;

    /** How long a frame is left for the application to come for. */
    private static final long MAX_WAIT_NS = 2_000_000;

    /** Checks go on for this long after a write, so that a steady stream never has to wake the agent to start them. */
    private static final long STEADY_NS = 20_000_000;

    private static final long MAX_CHECK_INTERVAL_NS = 640_000_000;

    private static final long FIRST_DOORBELL_REPEAT_NS = 5_000_000;

    private final Backoff notices = new Backoff(FIRST_DOORBELL_REPEAT_NS);
    private final Backoff offers = new Backoff(ShmContext.FIRST_REPEAT_NS);
    private final WriterState writer;
    private final RingLayout layout;

    /** Null if only datagrams reach the reader. */
    private Wakeups.@Nullable Remote remote;

    private boolean hasPublished;
    private boolean owesDoorbell;
    private boolean isUnanswered;
    private long publishedNs;
    private long checkNs = Task.NEVER;

    ReaderWaker(WriterState writer, RingLayout layout) {
        this.writer = writer;
        this.layout = layout;
    }

    void attach(Wakeups.@Nullable Remote readersParticipant) {
        remote = readersParticipant;
        onProgress();
    }

    void detach() {
        if (remote != null) {
            remote.close();
            remote = null;
        }
    }

    void onPublished(long nowNs) {
        hasPublished = true;
        publishedNs = nowNs;
    }

    /** As {@link #onPublished}, of frames that needed no wake-up. */
    void onWritten(long nowNs) {
        publishedNs = nowNs;
    }

    long checkNs() {
        return checkNs;
    }

    /** Does what the reader has asked to be done at the next frame, if one has been published since the last call. */
    void answerRequests(RingProducer ring) {
        if (hasPublished) {
            hasPublished = false;
            wake(ring.header().takeRequests());
        }
    }

    /** Tells a reader in this participant whether changes from this one on are waiting for room in its ring. */
    void showBacklog(long nextSn) {
        if (remote instanceof LocalOffers.Offer local) {
            Slot next = nextSn <= writer.releasedSn ? writer.history.ceiling(nextSn) : null;
            local.showBacklog(next == null ? Task.NEVER : next.receptionNs);
        }
    }

    /** The ring is filling, and its reader has not moved since the last look. */
    void onFilling(long nowNs) {
        owesDoorbell |= notices.take(nowNs);
    }

    void onProgress() {
        isUnanswered = false;
        notices.restart();
        offers.restart();
    }

    /** Whether the reader has not moved since a doorbell. */
    boolean isUnanswered() {
        return isUnanswered;
    }

    /** Whether there is no datagram to send, and the next check is neither due nor far off. */
    boolean isQuiet(long nowNs) {
        return !owesDoorbell && nowNs < checkNs && checkNs - nowNs <= CHECK_INTERVAL_NS;
    }

    boolean isCheckDue(long nowNs) {
        return nowNs >= checkNs;
    }

    /** Offers the ring until the reader attaches, and returns when to do so again. */
    long offer(Outbox outbox, Match reader, RingProducer ring, long nowNs) {
        if (offers.take(nowNs)) {
            send(outbox, reader, ring, DataPath.PENDING);
        }
        return offers.dueNs();
    }

    /**
     * Rings the doorbell if that is needed, and returns when to check again. The ring has just been collected if a check
     * was due.
     *
     * @param isHeldUp whether the writer has just found that it must wait for the reader
     */
    long check(Outbox outbox, Match reader, RingProducer ring, boolean isHeldUp, long nowNs) {
        boolean hasFrames = ring.waiting() > ring.unpublished();
        boolean isLate = hasFrames && (isHeldUp || (isCheckDue(nowNs) && nowNs - ring.oldestAddedNs() >= MAX_WAIT_NS));
        if (owesDoorbell || (isLate && notices.take(nowNs))) {
            owesDoorbell = false;
            isUnanswered = true;
            ringDoorbell(outbox, reader, ring);
        }
        isUnanswered &= hasFrames;
        long silentNs = nowNs - publishedNs;
        if (silentNs < STEADY_NS) {
            checkNs = nextMultiple(nowNs);
        } else if (ring.isIdle()) {
            checkNs = Task.NEVER;
        } else if (isCheckDue(nowNs) || checkNs == Task.NEVER) {
            checkNs = nextMultiple(nowNs + Math.min(silentNs / 2, MAX_CHECK_INTERVAL_NS));
        }
        return checkNs;
    }

    private static long nextMultiple(long timeNs) {
        return (timeNs / CHECK_INTERVAL_NS + 1) * CHECK_INTERVAL_NS;
    }

    private void wake(int requests) {
        if (requests == 0) {
            return;
        }
        if (remote != null) {
            remote.wake(requests);
        }
        owesDoorbell |= remote == null || ((requests & Wakeups.AGENT) != 0 && !(remote instanceof LocalOffers.Offer));
    }

    private void ringDoorbell(Outbox outbox, Match reader, RingProducer ring) {
        if (remote instanceof LocalOffers.Offer local) {
            local.ringDoorbell();
        } else {
            writer.counters.addAsOwner(Counter.DOORBELLS_RUNG, 1);
            send(outbox, reader, ring, DataPath.SHARED_MEMORY);
        }
    }

    /** A local reader is sent the offer too, so that it can answer if it has had to give up on rings. */
    private void send(Outbox outbox, Match reader, RingProducer ring, DataPath path) {
        int line = ring.memory() instanceof RingMemory.InFile inFile
                ? RingLayout.lineOf(inFile.header().filePosition())
                : 0;
        outbox.noticeToReader(reader, writer.writerId, path, ring.token(), line, layout.capacity());
    }
}
