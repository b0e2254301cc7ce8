package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.shm.link.RingFeed;
import dev.gyre.internal.shm.ring.Frame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a sample straight from its ring, while the reader's cache is empty and no policy has a say. Whatever else it
 * meets it leaves to a drain, which passes the frames through {@link Admission} into the cache. When a sample is like
 * the last, it begins a {@link SampleRun}, which takes those that follow with less work still.
 *
 * <p>It works under the intake's guard, which no handler may run under. So it copies a small sample out of its frame,
 * into one slot that is used over and over.
 */
final class RingTaker {
    final SampleRun run;

    private final ReaderCache cache;
    private final Intake intake;
    private final BacklogGauges.Taking gauges;
    private final Clock clock;

    /** Whether the intake's rings are all this reader's. */
    private final boolean isAlone;

    /** With more frames than this waiting, the history might drop some. It is 0 for a reader that drops none. */
    private final int depth;

    /** What was last found, and holds for as long as the intake's epoch does: the cache is empty, and this feed is plain. */
    private @Nullable RingFeed plainFeed;

    private long plainEpoch;

    /** And this instance, if any, is alive and has that feed's writer. */
    private @Nullable TrackedInstance livingInstance;

    private @Nullable Slot spare;

    /** Whether the spare slot's reference has been given away, and has not come back. */
    private boolean isSpareOut;

    private volatile boolean isPromised;

    RingTaker(ReaderCache cache, BacklogGauges.Taking gauges, Qos qos, int maxLength, Clock clock) {
        this.cache = cache;
        this.intake = cache.presenter.intake;
        this.gauges = gauges;
        this.clock = clock;
        this.isAlone = !cache.presenter.isShared;
        this.depth = qos.isKeepAll() && qos.reliability() == Reliability.RELIABLE
                ? 0
                : Math.min(qos.depth(), qos.maxSamples());
        this.run = new SampleRun(cache, gauges, clock, maxLength, depth > 0);
    }

    /** For the taker: the next sample, with a reference. If it returns null, the next change may be in the cache. */
    @Nullable
    Slot take(Showing showing, boolean mayBeginRun) {
        if (isSpareOut) {
            isSpareOut = false;
            spare = null;
        }
        if (!intake.enter(false)) {
            return null;
        }
        try {
            RingFeed feed = intake.earliest(clock);
            if (feed == null) {
                return null;
            }
            if (feed != plainFeed || intake.epoch() != plainEpoch) {
                if (cache.hasArrivals()) {
                    if (depth > 0 || intake.hasStateChange()) {
                        intake.drain(clock); // What waits may replace what the cache has, or change its state.
                    }
                    return null;
                }
                notePlain(isPlain(feed) ? feed : null);
            }
            boolean isDirect = feed == plainFeed
                    && feed.isInTurn()
                    && !intake.hasStateChange()
                    && (depth == 0 || !intake.hasMoreThan(depth));
            Slot sample = isDirect ? take(feed, showing, mayBeginRun) : null;
            if (sample == null) {
                intake.drain(clock);
            }
            return sample;
        } finally {
            intake.leave();
        }
    }

    /** For the taker: takes back the reference to any change that it was last given. */
    void release(Slot change) {
        if (isSpareOut && change == spare && change.hasOneReference()) {
            isSpareOut = false;
        } else {
            change.release();
        }
    }

    /** For any thread: whether a ring has a sample that {@link #take} could give. What else they have goes to the cache. */
    boolean hasSampleElseDrain() {
        boolean hasSample = run.hasSample() || peekElseDrain();
        if (hasSample && !isPromised) {
            isPromised = true;
        }
        return hasSample;
    }

    /** Whether {@link #hasSampleElseDrain} has been true since this was last asked. */
    boolean takePromise() {
        boolean wasPromised = isPromised;
        if (wasPromised) {
            isPromised = false;
        }
        return wasPromised;
    }

    private boolean peekElseDrain() {
        if (!intake.mayHaveFrame() || !intake.enter(true)) {
            return false;
        }
        try {
            RingFeed feed = intake.earliest(clock);
            if (feed != null && !(isPlain(feed) && feed.isInTurn() && feed.isSample())) {
                intake.drain(clock);
                return false;
            }
            return feed != null;
        } finally {
            intake.leave();
        }
    }

    void close() {
        run.close();
        if (spare != null && !isSpareOut) {
            spare.release();
        }
    }

    private boolean isPlain(RingFeed feed) {
        MatchedWriter writer = (MatchedWriter) feed.sink();
        return isAlone && writer.isPlain() && writer.admission().admitsAll();
    }

    private void notePlain(@Nullable RingFeed feed) {
        plainFeed = feed;
        plainEpoch = intake.epoch();
        livingInstance = null;
    }

    private @Nullable Slot take(RingFeed feed, Showing showing, boolean mayBeginRun) {
        Slot room = spare == null ? newSpare() : spare;
        Slot sample = feed.read(room);
        if (sample == null) {
            return null;
        }
        isSpareOut = sample == room;
        MatchedWriter writer = (MatchedWriter) feed.sink();
        long sentHashHigh = sample.keyHashHigh;
        long sentHashLow = sample.keyHashLow;
        TrackedInstance last = livingInstance;
        TrackedInstance instance = feed.isSupported(sample) ? livingInstanceOf(sample, writer) : null;
        if (instance == null) {
            feed.putBack(sample);
            isSpareOut = false;
            spare = sample == room ? null : room;
            return null;
        }
        feed.onDelivered(clock);
        if (sample.instance != instance) {
            sample.instance = instance;
        }
        instance.number(sample, writer);
        showing.show(sample, instance);
        cache.counters.add(Counter.SAMPLES_RECEIVED, 1);
        gauges.onCollected(sample);
        // A run goes by the writer's hashes, which are the reader's unless their types disagree on the key.
        boolean isHashShared = sample.keyHashHigh == sentHashHigh && sample.keyHashLow == sentHashLow;
        if (mayBeginRun
                && instance == last
                && isHashShared
                && writer.isAutomatic()
                && (depth == 0 || feed.isCaughtUp())) {
            run.tryBegin(feed, instance, sample);
        }
        return sample;
    }

    /** Null unless the change is a sample that leaves its instance as it is: alive, and with this writer. */
    private @Nullable TrackedInstance livingInstanceOf(Slot change, MatchedWriter writer) {
        InstanceTable instances = writer.admission().instances;
        if (change.payloadKind != PayloadKind.DATA || change.statusInfo != 0 || !instances.identify(change)) {
            return null;
        }
        TrackedInstance instance = instances.find(change);
        if (instance != livingInstance) {
            livingInstance = instance != null && instance.isAliveWith(writer) ? instance : null;
        }
        return livingInstance;
    }

    private Slot newSpare() {
        spare = Objects.requireNonNull(cache.pool.acquireUnreserved(Frame.MAX_INLINE_LENGTH));
        return spare;
    }
}
