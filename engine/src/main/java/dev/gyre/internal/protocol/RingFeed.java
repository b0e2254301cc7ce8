package dev.gyre.internal.protocol;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.shm.ring.Borrower;
import org.jspecify.annotations.Nullable;

/** Passes what one writer puts in a ring to a reader's sink, in order. It belongs to whoever has the intake. */
final class RingFeed {
    private static final long PEER_RENEWAL_NS = 1_000_000;

    final Borrower ring;
    final RtpsReader reader;
    final long firstLiveSn;
    long nextSn;

    private final Guid writer;
    private final Peer peer;
    private final ChangeSink sink;
    private final boolean isReliable;
    private final Runnable onBroken;

    /** The change of the oldest entry, if the history had no room for it. */
    private @Nullable Slot refused;

    private long signsOfLife;
    private volatile boolean isStalled;
    private volatile boolean isBroken;

    RingFeed(WriterProxy proxy, Match match, Borrower ring, Runnable onBroken) {
        this.ring = ring;
        this.reader = proxy.reader;
        this.writer = proxy.guid;
        this.peer = match.peer();
        this.sink = proxy.sink;
        this.isReliable = match.isReliable();
        this.onBroken = onBroken;
        this.firstLiveSn = Math.min(proxy.firstLiveSn, ring.header().firstLiveSn());
        this.nextSn = proxy.window.base();
    }

    /** The agent may ask without the intake. */
    boolean hasEntry() {
        return ring.hasEntry() && !isBroken;
    }

    /** Whether the oldest entry waits for room in the history. */
    boolean isStalled() {
        return isStalled;
    }

    /** Whether it has stopped at an entry that makes no sense. */
    boolean isBroken() {
        return isBroken;
    }

    /** Passes the oldest entry on, and returns whether it is rid of it. */
    boolean step(long nowNs) {
        if (refused != null) {
            return offerAgain(refused, nowNs);
        }
        long sn = ring.sequenceNumber();
        if (sn < 0 || sn > Rtps.MAX_SEQUENCE_NUMBER) {
            return breakOff();
        }
        if (ring.isHeartbeat()) {
            onHeartbeat(sn, nowNs);
        } else if (sn < nextSn) {
            ring.decline();
            reader.counters.addAsOwner(Counter.SAMPLES_DUPLICATED, 1);
        } else {
            Slot change = ring.take();
            return change == null ? breakOff() : onChange(change, sn, nowNs);
        }
        ring.consume();
        return true;
    }

    /** Drops what is left, and returns how many changes that was. */
    long abandon() {
        long left = Math.max(0, ring.lastWaitingSn() + 1 - nextSn);
        nextSn += left;
        return left;
    }

    void close() {
        if (refused != null) {
            refused.release();
        }
        ring.close();
    }

    private void onHeartbeat(long lastSn, long nowNs) {
        if (ring.assertsLiveliness()) {
            onAsserted(nowNs);
        }
        skipTo(lastSn + 1, ring.forOthers());
        if (ring.groupSn() != 0) {
            sink.onGroupProgress(ring.groupSn(), lastSn);
        }
    }

    private boolean onChange(Slot change, long sn, long nowNs) {
        change.sequenceNumber = sn;
        change.writer = writer;
        change.receptionNs = Math.min(ring.addedNs(), nowNs);
        onAsserted(nowNs);
        skipTo(sn, 0);
        if (change.length > reader.maxSampleLength) {
            sink.onUnsupported();
            change.release();
            moveOn();
            return true;
        }
        return offer(change);
    }

    private boolean offerAgain(Slot change, long nowNs) {
        long signs = ring.header().signsOfLife();
        if (signs != signsOfLife) {
            signsOfLife = signs;
            onAsserted(nowNs);
        }
        return offer(change);
    }

    private boolean offer(Slot change) {
        boolean isRid = true;
        try {
            if (!sink.offer(change)) {
                isRid = !isReliable;
                onRefused(change);
            }
            return isRid;
        } catch (RuntimeException | Error e) {
            sink.onLost(1);
            throw e;
        } finally {
            // Even if the sink throws: to take the entry again would give its ticket back twice.
            if (isRid) {
                moveOn();
            }
        }
    }

    private void onRefused(Slot change) {
        if (isReliable) {
            refused = change;
            isStalled = true;
            reader.onStalled();
        } else {
            sink.onRefused(1);
            change.release();
        }
    }

    private void moveOn() {
        if (refused != null) {
            refused = null;
            isStalled = false;
        }
        nextSn++;
        ring.consume();
    }

    private void onAsserted(long nowNs) {
        sink.onAsserted(nowNs);
        if (nowNs - peer.lastHeardNs() > PEER_RENEWAL_NS) {
            peer.onHeard(nowNs);
        }
    }

    private void skipTo(long sn, long forOthers) {
        if (sn > nextSn) {
            long lost = Math.max(0, sn - Math.max(nextSn, firstLiveSn)) - forOthers;
            nextSn = sn;
            if (lost > 0) {
                sink.onLost(lost);
            }
        }
    }

    private boolean breakOff() {
        isBroken = true;
        onBroken.run();
        return false;
    }
}
