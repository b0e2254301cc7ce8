package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.Qos;
import dev.gyre.internal.history.Instance;
import dev.gyre.internal.history.ReaderHistory;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.subscription.coherent.Arrivals;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.Queue;
import org.jctools.queues.atomic.unpadded.SpscUnboundedAtomicUnpaddedArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * What passes from the agent to whichever thread is taking: samples, and state changes of instances that have died. A state change
 * takes no place in the history, so it never pushes a sample out, and an instance has only its newest.
 */
public final class ReaderCache {
    private static final int QUEUE_CHUNK = 16;

    final ReaderHistory history;
    final ResourceLimits limits;
    final Batches batches;
    final SlotPool pool;
    final Presenter presenter;
    final Arrivals arrivals;
    final Counters counters;

    /** The taker's: whether its read cache has anything that has not been shown. */
    volatile boolean hasUnreadInReadCache;

    /** The agent's: whether the taker should give up what it only keeps of dead instances. */
    volatile boolean isShortOfInstances;

    /** The instances that have a state change. The agent makes it for the first, which most readers never see. */
    private volatile @Nullable Queue<Instance> changed;

    private final Signal arrival;
    private final BacklogGauges.Adding gauges;

    public ReaderCache(SlotPool pool, Qos qos, boolean isKeyed, Presenter presenter, Counters counters) {
        this.history = ReaderHistory.of(pool, qos, isKeyed);
        this.limits = new ResourceLimits(qos);
        this.batches = new Batches(pool, history, limits, qos);
        this.pool = pool;
        this.presenter = presenter;
        this.arrivals = presenter.arrivals;
        this.counters = counters;
        this.arrival = presenter.isShared ? new Signal() : presenter.intake.changed();
        this.gauges = new BacklogGauges.Adding(history, counters.record());
    }

    /** Whether there is anything that has not been shown. */
    public boolean hasUnshown() {
        return hasArrivals() || hasUnreadInReadCache;
    }

    /** Raised when that may have become so. */
    public Signal signal() {
        return arrival;
    }

    boolean hasArrivals() {
        return !history.isEmpty() || hasStateChanges();
    }

    boolean hasStateChanges() {
        Queue<Instance> queue = changed;
        return queue != null && !queue.isEmpty();
    }

    int stateChanges() {
        Queue<Instance> queue = changed;
        return queue == null ? 0 : queue.size();
    }

    /** For the agent: takes over a sample that has room, or a batch. */
    void add(Slot sample) {
        int samples = Math.max(1, sample.batchedSamples);
        sample.arrivalOrder = arrivals.next(samples);
        long receptionNs = sample.receptionNs; // Once offered, it may be taken and reused.
        Slot replaced = history.offer(sample);
        counters.add(Counter.SAMPLES_RECEIVED, samples);
        if (replaced == null) {
            gauges.onAdded(receptionNs);
        } else {
            gauges.onDisplaced();
            limits.withdraw(replaced);
            counters.add(Counter.SAMPLES_REPLACED, 1);
        }
        announce();
    }

    /** For the agent: returns whether the oldest sample had expired, and has made room. */
    boolean dropExpired(long nowNs) {
        Slot expired = history.takeExpired(nowNs);
        if (expired != null) {
            limits.withdraw(expired);
            gauges.onDisplaced();
            counters.add(Counter.SAMPLES_EXPIRED, 1);
        }
        return expired != null;
    }

    /** For the agent: takes over a slot with an instance's key. */
    void addStateChange(Instance instance, Slot stateChange) {
        Queue<Instance> queue = changed;
        if (queue == null) {
            queue = new SpscUnboundedAtomicUnpaddedArrayQueue<>(QUEUE_CHUNK);
            changed = queue;
        }
        stateChange.arrivalOrder = arrivals.next(1);
        instance.openStateChanges.incrementAndGet();
        Slot superseded = instance.stateChange.getAndSet(stateChange);
        if (superseded == null) {
            queue.add(instance);
        } else {
            instance.openStateChanges.decrementAndGet();
            superseded.release();
        }
        announce();
    }

    /** For the taker: removes the oldest state change, of which there must be one. */
    Slot collectStateChange() {
        Instance instance = Objects.requireNonNull(changed).remove();
        return Objects.requireNonNull(instance.stateChange.getAndSet(null));
    }

    /** Neither side may be using the cache. */
    void close() {
        history.close();
        while (hasStateChanges()) {
            collectStateChange().release();
        }
        hasUnreadInReadCache = false;
    }

    private void announce() {
        VarHandle.fullFence();
        arrival.raise();
    }
}
