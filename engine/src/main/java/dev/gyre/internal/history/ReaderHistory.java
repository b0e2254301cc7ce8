package dev.gyre.internal.history;

import dev.gyre.Qos;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import org.jspecify.annotations.Nullable;

/**
 * A reader's samples, passed lock-free from the data agent, which offers, to one taker at a time. Whoever offers keeps
 * to the resource limits, so a keep-all history is a ring that is never let overflow.
 */
public sealed interface ReaderHistory permits KeepLastHistory, KeyedKeepLastHistory {
    static ReaderHistory of(SlotPool pool, Qos qos, boolean isKeyed) {
        if (qos.isKeepAll()) {
            return new KeepLastHistory(pool, qos.maxSamples());
        }
        return isKeyed
                ? new KeyedKeepLastHistory(pool, qos.depth(), qos.maxInstances())
                : new KeepLastHistory(pool, qos.depth());
    }

    /**
     * Takes over the reference to a sample, whose {@link Slot#arrivalOrder} is the highest yet.
     *
     * @return the sample of the same instance that made way, if any, whose reference passes to the caller
     */
    @Nullable
    Slot offer(Slot sample);

    /** The oldest sample, whose reference passes to the caller. A batch stays, until {@link #removeBatch()}. */
    @Nullable
    Slot take();

    /** Passes the caller the reference to the batch that {@link #take()} has shown it. */
    default void removeBatch() {
        throw new UnsupportedOperationException("only a history of one ring has batches");
    }

    /** For the agent: takes back the oldest sample if it has expired, and if all are in one ring. */
    default @Nullable Slot takeExpired(long nowNs) {
        return null;
    }

    /** For the agent: whether the sample that it has just offered found no other here. */
    boolean wasEmpty();

    /**
     * For the agent, after it has taken a sample back: a time before which no sample here arrived, or 0 if it has
     * learnt of none. It never looks at every instance at once.
     */
    long oldestNsForAgent();

    /** As {@link #oldestNsForAgent}, for the taker. */
    long oldestNsForTaker();

    /** Any thread may ask, even after a close. */
    boolean isEmpty();

    /** Releases all that is left. Neither side may be using the history. */
    void close();
}
