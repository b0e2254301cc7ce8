package dev.gyre.internal.shm.link;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.ChangeSink;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.shm.ring.DirectReads;
import dev.gyre.internal.shm.ring.RingConsumer;
import org.jspecify.annotations.Nullable;

/** Passes what one writer puts in a ring to a reader, in order. It belongs to whoever has the intake. */
public final class RingFeed {
    private static final long PEER_RENEWAL_NS = 1_000_000;

    /** Samples that are taken straight from the ring renew their writer's lease only this often, to spare the clock. */
    private static final long RENEWAL_NS = 20_000;

    final RingConsumer ring;

    /** Null unless the writer is in this participant. */
    final LocalOffers.@Nullable Offer localOffer;

    final long firstLiveSn;
    long nextSn;

    /** Whether this drain has found it stalled. */
    boolean isPassedOver;

    private final ReaderState reader;
    private final Guid writer;
    private final Peer peer;
    private final ChangeSink sink;
    private final boolean isReliable;
    private final Runnable onBroken;

    /** The change of the oldest frame, if that has been read but has not been delivered. */
    private @Nullable Slot pending;

    private boolean hasPeeked;
    private long signsOfLife;
    private long renewedNs;

    /** The writer's time for the frame that last renewed its lease. Its clock may be another time namespace's. */
    private long renewalAddedNs;

    private volatile boolean isStalled;
    private volatile boolean isBroken;

    RingFeed(
            ReaderState reader,
            Match match,
            ChangeSink sink,
            DatagramStream from,
            RingConsumer ring,
            LocalOffers.@Nullable Offer localOffer,
            Runnable onBroken) {
        this.reader = reader;
        this.ring = ring;
        this.localOffer = localOffer;
        this.writer = match.guid();
        this.peer = match.peer();
        this.sink = sink;
        this.isReliable = match.isReliable();
        this.onBroken = onBroken;
        this.firstLiveSn = Math.min(from.firstLiveSn(), ring.header().firstLiveSn());
        this.nextSn = from.nextSn();
        this.renewedNs = reader.intake.agent().nowNs();
    }

    public ChangeSink sink() {
        return sink;
    }

    /** Whether the oldest frame is a change, and no change is missing before it. */
    public boolean isInTurn() {
        return pending != null || (!ring.isHeartbeat() && ring.sequenceNumber() == nextSn);
    }

    /**
     * Reads the oldest frame, which is {@link #isInTurn() in turn}, for a caller that delivers it without the sink. The
     * caller must then call {@link #onDelivered} or {@link #putBack}. It returns null if the frame has gone.
     *
     * @param spare a plain slot for an inline sample, which is then what it returns
     */
    public @Nullable Slot read(Slot spare) {
        if (pending != null) {
            return pending;
        }
        Slot change = !ring.isInline() ? ring.take() : ring.copyTo(spare) ? spare : null;
        if (change != null) {
            describe(change);
        }
        return change;
    }

    public boolean isSample() {
        return ring.isSample();
    }

    /** Whether the reader may have a change at all. */
    public boolean isSupported(Slot change) {
        return change.length <= reader.maxSampleLength;
    }

    /** The reference to the change that was read has passed to the caller. */
    public void onDelivered(Clock clock) {
        if (Long.compareUnsigned(ring.addedNs() - renewalAddedNs, RENEWAL_NS) >= 0) {
            renewalAddedNs = ring.addedNs();
            renew(reader.intake.advanceTo(Math.min(ring.addedNs(), clock.nowNs())));
        }
        moveOn();
    }

    /** After {@link #onDelivered}: whether no frame is known to wait. */
    public boolean isCaughtUp() {
        return !ring.mayHaveFrame();
    }

    /** After {@link #onDelivered} of a sample: begins a run of others like it. */
    public void lendPosition(DirectReads run, Slot last) {
        run.begin(ring, last);
    }

    /** Ends such a run, and returns how many samples it had. */
    public int revoke(DirectReads run, Clock clock) {
        int samples = run.revoke();
        if (samples > 0) {
            nextSn += samples;
            renew(reader.intake.advanceTo(Math.min(run.lastAddedNs(), clock.nowNs())));
        }
        return samples;
    }

    /** Takes over the reference to the change that was read, for the next drain to offer to the sink. */
    public void putBack(Slot change) {
        pending = change;
    }

    /** Looks at the oldest frame, and returns whether there is one. */
    boolean peek() {
        hasPeeked = pending != null || ring.peek();
        if (!hasPeeked && ring.isBroken() && !isBroken) {
            isBroken = true;
            onBroken.run();
        }
        return hasPeeked;
    }

    boolean hasPeeked() {
        return hasPeeked;
    }

    /** Whether the oldest frame waits for room in the history. Any thread may ask. */
    boolean isStalled() {
        return isStalled;
    }

    /** Whether it has stopped at a frame that makes no sense. Any thread may ask. */
    boolean isBroken() {
        return isBroken;
    }

    long renewedNs() {
        return renewedNs;
    }

    /** Passes on the frame that was peeked at, as of when it was added. Returns false if it has to wait for room. */
    boolean step(long nowNs) {
        long arrivalNs = reader.intake.advanceTo(Math.min(ring.addedNs(), nowNs));
        if (pending != null) {
            long signs = ring.header().signsOfLife();
            if (signs != signsOfLife || !isStalled) {
                signsOfLife = signs;
                renew(isStalled ? nowNs : arrivalNs);
            }
            return offer(pending, nowNs);
        }
        long sn = ring.sequenceNumber();
        if (ring.isHeartbeat()) {
            onHeartbeat(sn, arrivalNs);
        } else if (sn < nextSn) {
            reader.counters.addAsOwner(Counter.SAMPLES_DUPLICATED, 1);
        } else {
            Slot change = ring.take();
            if (change == null) {
                return true;
            }
            describe(change);
            renew(arrivalNs);
            skipTo(sn, 0);
            return offer(change, nowNs);
        }
        ring.consume();
        return true;
    }

    /** The writer has shown that it was alive at this time. */
    void renew(long timeNs) {
        renewedNs = Math.max(renewedNs, timeNs);
        sink.onAsserted(renewedNs);
        if (renewedNs - peer.lastHeardNs() > PEER_RENEWAL_NS) {
            peer.onHeard(renewedNs);
        }
    }

    /** Drops what is left, and returns how many changes that was. */
    long abandon() {
        long left = Math.max(0, ring.lastWaitingSn() + 1 - nextSn);
        nextSn += left;
        return left;
    }

    void close() {
        if (pending != null) {
            pending.release();
        }
        if (isStalled) {
            reader.intake.onStalled(false);
        }
        ring.close();
    }

    @SuppressWarnings("ReferenceEquality") // It only spares a reused slot the collector's barrier.
    private void describe(Slot change) {
        change.sequenceNumber = ring.sequenceNumber();
        change.receptionNs = ring.addedNs();
        if (change.writer != writer) {
            change.writer = writer;
        }
    }

    private void onHeartbeat(long lastSn, long arrivalNs) {
        if (ring.assertsLiveliness()) {
            renew(arrivalNs);
        }
        skipTo(lastSn + 1, ring.forOthers());
        if (ring.groupSn() != 0) {
            sink.onGroupProgress(ring.groupSn(), lastSn);
        }
    }

    private boolean offer(Slot change, long nowNs) {
        change.receptionNs = Math.min(change.receptionNs, nowNs);
        boolean isRid = true;
        try {
            if (!isSupported(change)) {
                sink.onUnsupported();
                change.release();
            } else if (!sink.offer(change)) {
                isRid = !isReliable;
                onRefused(change);
            }
            return isRid;
        } catch (RuntimeException | Error e) {
            sink.onLost(1);
            throw e;
        } finally {
            // Even if the sink throws, since it may have released the change.
            if (isRid) {
                moveOn();
            }
        }
    }

    private void onRefused(Slot change) {
        if (!isReliable) {
            sink.onRefused(1);
            change.release();
        } else if (!isStalled) {
            pending = change;
            isStalled = true;
            reader.intake.onStalled(true);
        }
    }

    private void moveOn() {
        if (pending != null) {
            pending = null;
            if (isStalled) {
                isStalled = false;
                reader.intake.onStalled(false);
            }
        }
        nextSn++;
        ring.consume();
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
}
