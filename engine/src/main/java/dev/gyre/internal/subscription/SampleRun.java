package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.shm.link.RingFeed;
import dev.gyre.internal.shm.ring.DirectReads;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A reader's side of {@link DirectReads}. While it runs, the reader's cache is empty and its samples change nothing but
 * counts: they are all of one living instance, from one writer. The instance learns of them when the run is revoked.
 */
public final class SampleRun {
    private final ReaderCache cache;
    private final Intake intake;
    private final BacklogGauges.Taking gauges;
    private final Clock clock;
    private final DirectReads reads;
    private final Runnable revoke = this::revoke;

    private @Nullable RingFeed feed;
    private @Nullable TrackedInstance instance;

    /** Describes the sample that is being shown. Its own memory is not used. */
    private @Nullable Slot info;

    /** That sample as a slot of its own, if it has had to have one. */
    private @Nullable Slot kept;

    /** The taker's: false once it has used the read cache, whose changes must be shown first. */
    private boolean isWanted;

    SampleRun(ReaderCache cache, BacklogGauges.Taking gauges, Clock clock, int maxLength, boolean dropsSamples) {
        this.cache = cache;
        this.intake = cache.presenter.intake;
        this.gauges = gauges;
        this.clock = clock;
        this.reads = new DirectReads(maxLength, dropsSamples);
    }

    /** For any thread: true only if the reader has nothing at all. */
    public boolean isCaughtUp() {
        return isWanted && reads.isCaughtUp() && !intake.hasNews() && !intake.hasBacklog();
    }

    public boolean isOpen() {
        return isWanted && reads.isOpen() && !intake.hasBacklog();
    }

    /** For any thread: true only if the reader has a sample. */
    boolean hasSample() {
        return isWanted && reads.hasSample();
    }

    /** For the taker: takes the next sample, if that is of the run. It must then {@link #finish()}. */
    public @Nullable Slot take() {
        Slot sample = info;
        return isWanted && sample != null && !intake.hasNews() && reads.take(sample) ? sample : null;
    }

    /** Of the sample that was taken. */
    public DirectBuffer payload() {
        return reads.payload();
    }

    /** A reference to that sample, which keeps it where it is. */
    public Slot keep() {
        if (kept == null) {
            Slot sample = Objects.requireNonNull(info);
            kept = Objects.requireNonNull(cache.pool.borrow(payload().addressOffset(), sample.length, reads, 0));
            kept.sequenceNumber = sample.sequenceNumber;
            kept.receptionNs = sample.receptionNs;
            kept.sourceTimestampNs = sample.sourceTimestampNs;
            copyIdentity(sample, kept);
        }
        kept.retain();
        return kept;
    }

    public void finish() {
        Slot slot = kept;
        if (slot == null) {
            reads.finish();
        } else {
            kept = null;
            slot.release();
        }
    }

    /** For the taker, after some samples. */
    public void count(int samples) {
        cache.counters.add(Counter.SAMPLES_RECEIVED, samples);
        gauges.onCollected(samples);
    }

    /** For the taker, while it has the intake, and has just been given a sample from a feed. */
    void tryBegin(RingFeed from, TrackedInstance living, Slot last) {
        if (!reads.canBegin() || !intake.mayLendPosition()) {
            return;
        }
        if (info == null) {
            info = Objects.requireNonNull(cache.pool.acquireUnreserved(0));
        }
        copyIdentity(last, info);
        feed = from;
        instance = living;
        isWanted = true;
        intake.onPositionLent(revoke);
        from.lendPosition(reads, last);
    }

    void stop() {
        isWanted = false;
    }

    void close() {
        if (info != null) {
            info.release();
        }
    }

    private static void copyIdentity(Slot from, Slot to) {
        to.writer = from.writer;
        to.instance = from.instance;
        to.generation = from.generation;
        to.keyHashHigh = from.keyHashHigh;
        to.keyHashLow = from.keyHashLow;
    }

    private void revoke() {
        TrackedInstance living = Objects.requireNonNull(instance);
        living.ordinal += Objects.requireNonNull(feed).revoke(reads, clock);
        living.shownOrdinal = living.ordinal;
    }
}
