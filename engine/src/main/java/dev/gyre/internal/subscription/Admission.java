package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.DestinationOrder;
import dev.gyre.InstanceState;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.Status.SampleRejected.Reason;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.SampleFilter;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.ChangeSink;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.ReaderSink;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.status.EndpointLosses;
import dev.gyre.internal.status.Statuses;
import dev.gyre.internal.subscription.coherent.CoherentSetBuffer;
import dev.gyre.internal.subscription.coherent.SetReader;
import dev.gyre.internal.subscription.coherent.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies a reader's policies to each change, for whoever has the intake. A change is first prepared, which finds it an
 * instance and room, and then applied, which cannot fail: so a coherent set can wait between the two.
 */
public final class Admission implements ReaderSink, SetReader {
    private static final int MIN_WAITING = 8192;

    final Intake intake;
    final Clock clock;
    final Statuses statuses;
    final Presenter presenter;

    /** Those of its writers, if the subscriber's presentation makes changes wait. */
    private final List<CoherentSetBuffer> setBuffers = new ArrayList<>();

    private final int maxWaiting;

    final boolean ignoresLifespan;
    final boolean dependsOnVendor;

    volatile DropListener drops = DropListener.NONE;

    private final EndpointLosses losses;
    private final ReaderCache cache;
    private final Taker taker;
    final InstanceTable instances;
    private final InstanceClocks clocks;
    private final boolean isExclusive;
    private final boolean isKeepAll;
    private final boolean isBySourceTime;
    private Reason lastLimit = Reason.SAMPLES_LIMIT;

    /** Changes that have room, and are neither applied nor discarded yet. */
    private long prepared;

    private volatile @Nullable SampleFilter filter;

    public Admission(
            Clock clock,
            DataType<?, ?, ?> type,
            Qos qos,
            ReaderCache cache,
            Taker taker,
            Statuses statuses,
            EndpointLosses losses) {
        this.losses = losses;
        this.intake = cache.presenter.intake;
        this.clock = clock;
        this.statuses = statuses;
        this.presenter = cache.presenter;
        this.cache = cache;
        this.maxWaiting = Math.clamp(
                (long) qos.depth() * qos.maxInstances(), Math.min(MIN_WAITING, qos.maxSamples()), qos.maxSamples());
        this.ignoresLifespan = qos.ignoreLifespan();
        this.dependsOnVendor = WireType.of(type).dependsOnVendor();
        this.taker = taker;
        this.instances = new InstanceTable(cache.pool, type, qos);
        this.clocks = new InstanceClocks(intake, cache, statuses, qos);
        this.isKeepAll = qos.isKeepAll();
        this.isExclusive = qos.ownership() == Ownership.EXCLUSIVE;
        this.isBySourceTime = qos.destinationOrder() == DestinationOrder.BY_SOURCE_TIMESTAMP;
    }

    /** For any thread. From then on only whoever has the intake uses the filter. */
    public void filter(SampleFilter contentFilter) {
        intake.poll(clock); // What is in the rings arrived under the old filter.
        filter = contentFilter;
    }

    /** For any thread. */
    public void watchDrops(DropListener listener) {
        drops = listener;
    }

    /** For any thread. */
    public void change(Qos qos) {
        intake.poll(clock); // What is in the rings arrived under the old QoS.
        intake.execute(() -> clocks.change(qos, instances.all()));
    }

    @Override
    public ChangeSink open(Match writer, Runnable askForHeartbeat) {
        return new MatchedWriter(this, writer, askForHeartbeat);
    }

    @Override
    public void close() {
        if (presenter.groups != null) {
            presenter.groups.forget(this);
        }
        clocks.close(instances.all());
        instances.close();
        taker.onAgentDone();
    }

    /** Whether no policy of the reader could drop a sample, hold it back or time it. */
    boolean admitsAll() {
        return filter == null && !isExclusive && !isBySourceTime && clocks.areOff();
    }

    /** Why the last change had no room. */
    Reason lastLimit() {
        return lastLimit;
    }

    @Override
    public List<CoherentSetBuffer> setBuffers() {
        return setBuffers;
    }

    @Override
    public int maxWaiting() {
        return maxWaiting;
    }

    @Override
    public void onIncompleteSet() {
        statuses.onRejected(Reason.INCOMPLETE_SET, 1);
    }

    @Override
    public boolean hasShowable() {
        return cache.limits.held() > prepared || cache.hasUnshown();
    }

    /**
     * A quicker {@link #prepare} and {@link #apply}, where no policy applies, of a sample that leaves its instance as it
     * is and has room. Returns false, having done nothing, for any other change.
     */
    boolean tryAddPlain(MatchedWriter writer, Slot change) {
        boolean isPlain = change.payloadKind == PayloadKind.DATA && change.statusInfo == 0 && !change.hasKeyHash;
        TrackedInstance instance = isPlain ? instances.findLiving(change, writer) : null;
        if (instance == null || instance.heldBack != null || cache.limits.admit(instance, change) != null) {
            return false;
        }
        if (change.instance != instance) {
            change.instance = instance;
        }
        instance.number(change, writer);
        cache.add(change);
        return true;
    }

    /**
     * The same for a batch whose samples are all of the instance that was last found. They stay together, as {@link
     * Batches} says.
     */
    boolean tryAddPlain(MatchedWriter writer, SampleBatch batch, long receptionNs) {
        TrackedInstance instance = cache.batches.isWorthKeeping(batch) ? instances.findLiving(batch, writer) : null;
        Slot samples = instance == null || instance.heldBack != null ? null : cache.batches.tryAdmit(instance, batch);
        if (instance == null || samples == null) {
            return false;
        }
        samples.writer = writer.guid;
        samples.receptionNs = receptionNs;
        instance.number(samples, writer);
        instance.ordinal += batch.samples() - 1;
        cache.add(samples);
        return true;
    }

    @Override
    public Verdict prepare(Slot change) {
        boolean isSample = change.isSample();
        if (!isSample && change.statusInfo == 0) {
            return ignore(change);
        }
        if (intake.nowNs() >= change.expiryNs) {
            cache.counters.add(Counter.SAMPLES_EXPIRED_ON_ARRIVAL, change.receptionNs >= change.expiryNs ? 1 : 0);
            return drop(change, Counter.SAMPLES_EXPIRED);
        }
        SampleFilter contentFilter = filter;
        if (isSample && contentFilter != null && !contentFilter.accepts(change.buffer(), 0, change.length)) {
            cache.counters.add(Counter.SAMPLES_FILTERED, 1);
            return ignore(change);
        }
        long sentHashHigh = change.keyHashHigh;
        long sentHashLow = change.keyHashLow;
        if (!instances.identify(change)) {
            return dropMalformed(change);
        }
        TrackedInstance instance = instances.find(change);
        if (instance == null) {
            // That an unknown instance was disposed is news to a late joiner, unless its filter is why it is unknown.
            boolean isNews = change.isDisposal() && change.payloadKind != PayloadKind.NONE && contentFilter == null;
            if (!isSample && !isNews) {
                return ignore(change);
            }
            if (isSample && !instances.isWellFormed(change)) {
                return dropMalformed(change);
            }
            instance = instances.add(change);
            cache.isShortOfInstances = instances.isCrowded();
        }
        if (instance == null) {
            return isSample ? atInstanceLimit(change) : ignore(change);
        }
        if (change.hasKeyHash) {
            instances.noteAlias(instance, sentHashHigh, sentHashLow);
        }
        return giveRoom(instance, change);
    }

    void apply(MatchedWriter writer, Slot change) {
        TrackedInstance instance = TrackedInstance.of(change);
        boolean isSample = change.isSample();

        if (!instance.hasWriter(writer)) {
            instance.writers.add(writer);
        }
        if (isSample) {
            prepared--;
            applySample(writer, instance, change);
        } else {
            if (change.isDisposal() && prevails(writer, instance, change)) {
                end(instance, InstanceState.NOT_ALIVE_DISPOSED, writer, change);
            }
            if (change.isUnregistration()) {
                unregister(writer, instance, change);
            }
            instance.openStateChanges.decrementAndGet();
            change.release();
        }
        if (!writer.isPresent()) {
            unregister(writer, instance, null);
        }
        instances.offerForReuse(instance);
    }

    @Override
    public void discard(Slot change) {
        TrackedInstance instance = TrackedInstance.of(change);
        if (change.isSample()) {
            prepared--;
            cache.limits.withdraw(change);
            onIncompleteSet();
        } else {
            instance.openStateChanges.decrementAndGet();
            change.release();
        }
        instances.offerForReuse(instance);
    }

    void unregisterAll(MatchedWriter writer) {
        List<TrackedInstance> all = instances.all();
        for (int i = 0; i < all.size(); i++) {
            unregister(writer, all.get(i), null);
        }
    }

    private static Verdict ignore(Slot change) {
        change.release();
        return Verdict.IGNORED;
    }

    private Verdict dropMalformed(Slot change) {
        losses.onMalformed(change);
        return drop(change, Counter.SAMPLES_MALFORMED);
    }

    private Verdict drop(Slot change, Counter cause) {
        cache.counters.add(cause, 1);
        drops.onDropped(Objects.requireNonNull(change.writer), cause, 1);
        change.release();
        return Verdict.DROPPED;
    }

    /** Only keep-all waits, and only if taking can free a place. Otherwise one new key would stop every other. */
    private Verdict atInstanceLimit(Slot change) {
        lastLimit = Reason.INSTANCES_LIMIT;
        if (isKeepAll && instances.hasDead()) {
            return Verdict.NO_ROOM;
        }
        statuses.onRejected(lastLimit, 1);
        drops.onDropped(Objects.requireNonNull(change.writer), Counter.SAMPLES_REJECTED, 1);
        change.release();
        return Verdict.DROPPED;
    }

    private Verdict giveRoom(TrackedInstance instance, Slot change) {
        change.instance = instance;
        if (!change.isSample()) {
            instance.openStateChanges.incrementAndGet(); // It keeps the instance from being reused.
            return Verdict.READY;
        }
        Reason limit = cache.limits.admit(instance, change);
        while (limit != null && (clocks.dropHeldBack(instance) || cache.dropExpired(intake.nowNs()))) {
            limit = cache.limits.admit(instance, change);
        }
        if (limit != null) {
            lastLimit = limit;
            instances.offerForReuse(instance);
            return Verdict.NO_ROOM;
        }
        prepared++;
        return Verdict.READY;
    }

    private void applySample(MatchedWriter writer, TrackedInstance instance, Slot sample) {
        if (!prevails(writer, instance, sample)) {
            cache.counters.add(Counter.SAMPLES_OVERRULED, 1);
            drops.onDropped(writer.guid, Counter.SAMPLES_OVERRULED, 1);
            cache.limits.withdraw(sample);
            return;
        }
        if (instance.state != InstanceState.ALIVE) {
            instance.state = InstanceState.ALIVE;
            instance.generation++;
        }
        instance.number(sample, writer);
        boolean disposes = sample.isDisposal();
        clocks.add(instance, sample);
        if (disposes) {
            end(instance, InstanceState.NOT_ALIVE_DISPOSED, writer, null);
        }
    }

    private boolean prevails(MatchedWriter writer, TrackedInstance instance, Slot change) {
        if (isExclusive && !instance.claim(writer)) {
            return false;
        }
        return !isBySourceTime || instance.advanceSourceTime(sourceTimestampNs(change), writer.guid);
    }

    private long sourceTimestampNs(Slot change) {
        return change.sourceTimestampNs == RtpsTime.NONE ? clock.epochNs(change.receptionNs) : change.sourceTimestampNs;
    }

    private void unregister(MatchedWriter writer, TrackedInstance instance, @Nullable Slot cause) {
        if (!instance.writers.remove(writer)) {
            return;
        }
        if (instance.owner == writer) {
            instance.chooseOwner();
        }
        if (instance.writers.isEmpty() && instance.state == InstanceState.ALIVE) {
            end(instance, InstanceState.NOT_ALIVE_NO_WRITERS, writer, cause);
        }
        instances.offerForReuse(instance);
    }

    private void end(TrackedInstance instance, InstanceState state, MatchedWriter writer, @Nullable Slot cause) {
        if (instance.state == state) {
            return;
        }
        clocks.stop(instance);
        instance.state = state;
        instance.generation = Math.max(instance.generation, 0);
        Slot stateChange = instance.key.copyOfKey();
        stateChange.statusInfo =
                state == InstanceState.NOT_ALIVE_DISPOSED ? InlineQos.DISPOSED : InlineQos.UNREGISTERED;
        stateChange.instance = instance;
        stateChange.writer = writer.guid;
        stateChange.receptionNs = intake.nowNs();
        stateChange.generation = instance.generation;
        stateChange.ordinal = 0;
        if (cause != null) {
            stateChange.sequenceNumber = cause.sequenceNumber;
            stateChange.sourceTimestampNs = cause.sourceTimestampNs;
        }
        cache.addStateChange(instance, stateChange);
    }
}
