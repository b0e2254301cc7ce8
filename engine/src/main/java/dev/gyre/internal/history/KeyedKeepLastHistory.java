package dev.gyre.internal.history;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jctools.queues.atomic.SpscGrowableAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * The newest samples of each instance, in a ring for each. The agent passes an instance to the taker when it gains its
 * first sample, and the taker merges the instances that it has been passed back into the order of arrival.
 */
final class KeyedKeepLastHistory implements ReaderHistory {
    private static final int INITIAL_QUEUE_CAPACITY = 16;
    private static final int MIN_INSTANCES = 64;
    private static final int REUSE_TRIES = 4;

    private static final class Instance {
        final HandleRing ring;

        /** Whether the taker has it, or is about to. */
        final AtomicBoolean isPassed = new AtomicBoolean();

        long keyHashHigh;
        long keyHashLow;

        /** The taker's: the order of the oldest sample when it last looked, which replacement can only have raised. */
        long oldestOrder;

        Instance(HandleRing ring) {
            this.ring = ring;
        }
    }

    private final SlotPool pool;
    private final int depth;
    private final int maxInstances;
    private final Queue<Instance> passed;
    private final AtomicInteger passedCount = new AtomicInteger();

    private final KeyMap<Instance> byKey = new KeyMap<>();
    private final List<Instance> instances = new ArrayList<>();
    private int reuseCursor;
    private long nextOrder;

    private final Queue<Instance> byOldest = new PriorityQueue<>(Comparator.comparingLong(i -> i.oldestOrder));

    KeyedKeepLastHistory(SlotPool pool, int depth, int maxInstances) {
        this.pool = pool;
        this.depth = depth;
        this.maxInstances = maxInstances;
        this.passed = new SpscGrowableAtomicArrayQueue<>(
                INITIAL_QUEUE_CAPACITY, 2 * Math.max(INITIAL_QUEUE_CAPACITY, maxInstances));
    }

    @Override
    public Outcome offer(Slot sample) {
        Instance instance = byKey.get(sample.keyHashHigh, sample.keyHashLow);
        if (instance == null) {
            instance = spareInstance();
            if (instance == null) {
                return Outcome.FULL;
            }
            instance.keyHashHigh = sample.keyHashHigh;
            instance.keyHashLow = sample.keyHashLow;
            byKey.put(sample.keyHashHigh, sample.keyHashLow, instance);
        }
        sample.arrivalOrder = nextOrder++;
        Outcome outcome = KeepLastHistory.offer(instance.ring, sample);

        // An exchange, unlike a failed compare-and-set, orders the offer before it: see handBack().
        if (!instance.isPassed.getAndSet(true)) {
            passedCount.incrementAndGet();
            passed.add(instance);
        }
        return outcome;
    }

    @Override
    public @Nullable Slot take() {
        while (true) {
            for (Instance instance = passed.poll(); instance != null; instance = passed.poll()) {
                requeue(instance);
            }
            Instance instance = byOldest.poll();
            if (instance == null) {
                return null;
            }
            Slot sample = instance.ring.pollIfOldestIs(instance.oldestOrder);
            requeue(instance);
            if (sample != null) {
                return sample;
            }
        }
    }

    @Override
    public boolean isEmpty() {
        return passedCount.get() == 0;
    }

    @Override
    public void close() {
        instances.forEach(instance -> instance.ring.close());
        passedCount.set(0);
    }

    private void requeue(Instance instance) {
        while (instance.ring.isEmpty()) {
            if (handBack(instance)) {
                return;
            }
        }
        instance.oldestOrder = instance.ring.oldestArrivalOrder();
        byOldest.add(instance);
    }

    /** Fails if a sample arrived just too early for the agent to see that it had to pass the instance again. */
    private boolean handBack(Instance instance) {
        instance.isPassed.set(false);
        if (!instance.ring.isEmpty() && instance.isPassed.compareAndSet(false, true)) {
            return false;
        }
        passedCount.decrementAndGet();
        return true;
    }

    /** Reusing an empty one, where it is found quickly, keeps memory to what is held and not to the keys ever seen. */
    private @Nullable Instance spareInstance() {
        if (instances.size() == maxInstances) {
            return reuseInstance(maxInstances);
        }
        Instance instance = instances.size() < MIN_INSTANCES ? null : reuseInstance(REUSE_TRIES);
        if (instance == null) {
            instance = new Instance(new HandleRing(pool, depth));
            instances.add(instance);
        }
        return instance;
    }

    private @Nullable Instance reuseInstance(int tries) {
        for (int tried = 0; tried < tries && passedCount.get() < instances.size(); tried++) {
            reuseCursor = (reuseCursor + 1) % instances.size();
            Instance instance = instances.get(reuseCursor);
            if (instance.ring.isEmpty()) {
                byKey.remove(instance.keyHashHigh, instance.keyHashLow);
                return instance;
            }
        }
        return null;
    }
}
