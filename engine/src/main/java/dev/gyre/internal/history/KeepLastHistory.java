package dev.gyre.internal.history;

import org.jspecify.annotations.Nullable;

/** The newest samples of a topic that has one instance. */
final class KeepLastHistory implements ReaderHistory {
    private final HandleRing ring;

    KeepLastHistory(SlotPool pool, int depth) {
        ring = new HandleRing(pool, depth);
    }

    static Outcome offer(HandleRing ring, Slot sample) {
        Slot oldest = ring.offer(sample);
        if (oldest == null) {
            return Outcome.ADDED;
        }
        oldest.release();
        return Outcome.REPLACED;
    }

    @Override
    public Outcome offer(Slot sample) {
        return offer(ring, sample);
    }

    @Override
    public @Nullable Slot take() {
        return ring.poll();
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
