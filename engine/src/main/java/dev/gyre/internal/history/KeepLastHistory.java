package dev.gyre.internal.history;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import org.jspecify.annotations.Nullable;

/** The newest samples, in one ring whatever their instance. */
final class KeepLastHistory implements ReaderHistory {
    private final HandleRing ring;

    KeepLastHistory(SlotPool pool, int depth) {
        ring = new HandleRing(pool, depth);
    }

    @Override
    public @Nullable Slot offer(Slot sample) {
        return ring.offer(sample);
    }

    @Override
    public @Nullable Slot take() {
        return ring.pollUnlessBatch();
    }

    @Override
    public void removeBatch() {
        ring.poll();
    }

    @Override
    public @Nullable Slot takeExpired(long nowNs) {
        return ring.pollIfExpired(nowNs);
    }

    @Override
    public boolean wasEmpty() {
        return ring.size() <= 1;
    }

    @Override
    public long oldestNsForAgent() {
        return ring.oldestReceptionNs();
    }

    @Override
    public long oldestNsForTaker() {
        return ring.oldestReceptionNs();
    }

    @Override
    public boolean isEmpty() {
        return ring.isEmpty();
    }

    @Override
    public void close() {
        ring.close();
    }
}
