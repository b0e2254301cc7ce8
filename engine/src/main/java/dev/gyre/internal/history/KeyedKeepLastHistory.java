package dev.gyre.internal.history;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The newest samples of each instance, in a ring for each. The agent passes an instance to the taker when it gains its
 * first sample, and the taker merges the instances that it has been passed back into the order of arrival.
 */
final class KeyedKeepLastHistory implements ReaderHistory {
    private static final int MIN_INSTANCES = 64;
    private static final int REUSE_TRIES = 4;

    /** An instance is the agent's, or the taker's; and the taker's may have been offered a sample since it last looked. */
    private static final int HANDED_BACK = 0;

    private static final int PASSED = 1;
    private static final int OFFERED = 2;

    private static final class InstanceRing {
        final HandleRing ring;

        final AtomicInteger state = new AtomicInteger(HANDED_BACK);

        long keyHashHigh;
        long keyHashLow;

        /** The taker's: the order of the oldest sample when it last looked, which replacement can only have raised. */
        long oldestOrder;

        long oldestNs;

        @Nullable
        InstanceRing nextPassed;

        InstanceRing(HandleRing ring) {
            this.ring = ring;
        }
    }

    private final SlotPool pool;
    private final int depth;
    private final int maxInstances;

    /** The top of a stack, on which an instance is once at most. The taker empties it in one step. */
    private final AtomicReference<@Nullable InstanceRing> passed = new AtomicReference<>();

    private final AtomicInteger passedCount = new AtomicInteger();

    private final KeyMap<InstanceRing> byKey = new KeyMap<>();
    private final List<InstanceRing> instances = new ArrayList<>(1);
    private int reuseCursor;

    private boolean wasEmpty;

    /** A search for the oldest sample, which visits one instance for each sample replaced. */
    private int searchCursor;

    private long searchedOldestNs;
    private long newestNs;

    /** The taker's: what is left of the stack that it took. */
    private @Nullable InstanceRing unqueued;

    private final Queue<InstanceRing> byOldest = new PriorityQueue<>(1, Comparator.comparingLong(i -> i.oldestOrder));

    KeyedKeepLastHistory(SlotPool pool, int depth, int maxInstances) {
        this.pool = pool;
        this.depth = depth;
        this.maxInstances = maxInstances;
    }

    @Override
    public @Nullable Slot offer(Slot sample) {
        InstanceRing instance = byKey.get(sample.keyHashHigh, sample.keyHashLow);
        if (instance == null) {
            instance = spareInstance();
            instance.keyHashHigh = sample.keyHashHigh;
            instance.keyHashLow = sample.keyHashLow;
            byKey.put(sample.keyHashHigh, sample.keyHashLow, instance);
        }

        newestNs = sample.receptionNs;
        Slot replaced = instance.ring.offer(sample);

        // An exchange, unlike a failed compare-and-set, orders the offer before it: see handBack().
        wasEmpty = false;
        if (instance.state.getAndSet(OFFERED) == HANDED_BACK) {
            wasEmpty = passedCount.incrementAndGet() == 1;
            do {
                instance.nextPassed = passed.get();
            } while (!passed.compareAndSet(instance.nextPassed, instance));
        }
        return replaced;
    }

    @Override
    public @Nullable Slot take() {
        while (true) {
            requeuePassed();
            InstanceRing instance = byOldest.poll();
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
    public boolean wasEmpty() {
        return wasEmpty;
    }

    @Override
    public long oldestNsForAgent() {
        // Whatever arrives during the search is newer than this.
        searchedOldestNs = searchCursor == 0 ? newestNs : searchedOldestNs;
        long oldestNs = instances.get(searchCursor).ring.oldestReceptionNs();
        searchedOldestNs = oldestNs == 0 ? searchedOldestNs : Math.min(searchedOldestNs, oldestNs);
        searchCursor = searchCursor + 1 == instances.size() ? 0 : searchCursor + 1;
        return searchCursor == 0 ? searchedOldestNs : 0;
    }

    @Override
    public long oldestNsForTaker() {
        InstanceRing oldest = byOldest.peek();
        return oldest == null ? 0 : oldest.oldestNs;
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

    /** It ends with the stack empty, so every instance that has an older sample than those it has seen is queued. */
    private void requeuePassed() {
        while (unqueued != null || passed.get() != null) {
            InstanceRing instance = Objects.requireNonNull(unqueued == null ? passed.getAndSet(null) : unqueued);
            unqueued = instance.nextPassed;
            requeue(instance);
        }
    }

    private void requeue(InstanceRing instance) {
        while (instance.ring.isEmpty()) {
            if (handBack(instance)) {
                return;
            }
        }
        instance.oldestOrder = instance.ring.oldestArrivalOrder();
        instance.oldestNs = instance.ring.oldestReceptionNs();
        byOldest.add(instance);
    }

    /** It never lets go of an instance that has a sample, which later ones of other instances could then overtake. */
    private boolean handBack(InstanceRing instance) {
        instance.state.set(PASSED);
        if (!instance.ring.isEmpty() || !instance.state.compareAndSet(PASSED, HANDED_BACK)) {
            return false;
        }
        passedCount.decrementAndGet();
        return true;
    }

    /** Reusing an empty one, where it is found quickly, keeps memory to what is held and not to the keys ever seen. */
    private InstanceRing spareInstance() {
        int tries = instances.size() >= maxInstances
                ? instances.size()
                : instances.size() < MIN_INSTANCES ? 0 : REUSE_TRIES;
        InstanceRing instance = reuseInstance(tries);
        if (instance == null) {
            instance = new InstanceRing(new HandleRing(pool, depth));
            instances.add(instance);
        }
        return instance;
    }

    private @Nullable InstanceRing reuseInstance(int tries) {
        for (int tried = 0; tried < tries && passedCount.get() < instances.size(); tried++) {
            reuseCursor = (reuseCursor + 1) % instances.size();
            InstanceRing instance = instances.get(reuseCursor);
            if (instance.ring.isEmpty()) {
                byKey.remove(instance.keyHashHigh, instance.keyHashLow);
                return instance;
            }
        }
        return null;
    }
}
