package dev.gyre.internal.shm.ring;

import dev.gyre.internal.pool.Slot;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * What a reader keeps of the slots that a ring lends. One thread at a time takes holds, and any thread may release them.
 * The file stays open until the ring is closed and the last hold is released.
 */
final class Holds implements Slot.Owner {
    private static final AtomicLongFieldUpdater<Holds> RELEASED =
            AtomicLongFieldUpdater.newUpdater(Holds.class, "released");
    private static final AtomicLongFieldUpdater<Holds> RELEASED_UNITS =
            AtomicLongFieldUpdater.newUpdater(Holds.class, "releasedUnits");

    static final int NONE = -1;

    /** A ticket is a hold's index, below the memory that it pins in units of 64 KiB. Less cannot add up to much. */
    private static final int UNIT_SHIFT = 16;

    private static final int INDEX_BITS = Integer.numberOfTrailingZeros(RingLayout.MAX_HOLDS);
    private static final long ALL_RELEASED = -1;

    private volatile long released;
    private volatile long releasedUnits;
    private final PeerFile file;
    private final RingHeader header;

    private long taken;
    private long takenUnits;
    private int inUse;
    private int lastIndex;

    Holds(PeerFile file, RingHeader header) {
        this.file = file;
        this.header = header;
    }

    /** Holds a frame's slot, and returns the ticket to release it by, or {@link #NONE} if the reader may hold no more. */
    int take(long number, int capacity) {
        int units = capacity >>> UNIT_SHIFT;
        long held = taken - released;
        // However short of space the file is, a reader that holds one sample at a time never copies.
        long maxBytes = held == 0 ? RingLayout.MAX_HELD_BYTES : header.maxHeldBytes();
        if (held >= RingLayout.MAX_HOLDS || takenUnits - releasedUnits + units > maxBytes >> UNIT_SHIFT) {
            return NONE;
        }
        int index = held < inUse ? freeIndex() : NONE;
        if (index == NONE) {
            if (inUse == RingLayout.MAX_HOLDS) {
                return NONE;
            }
            index = inUse++;
            header.holdsInUse(inUse);
        }
        header.hold(index, number + 1);
        taken++;
        takenUnits += units;
        return units << INDEX_BITS | index;
    }

    @Override
    public void onReleased(int ticket, int length) {
        header.hold(ticket & (RingLayout.MAX_HOLDS - 1), 0);
        if (ticket >>> INDEX_BITS > 0) {
            RELEASED_UNITS.addAndGet(this, ticket >>> INDEX_BITS);
        }
        unpin();
    }

    /** Keeps the file open until {@link #unpin()}, which any thread may call. */
    void pin() {
        taken++;
    }

    void unpin() {
        if (RELEASED.incrementAndGet(this) == ALL_RELEASED) {
            file.close();
        }
    }

    void close() {
        // From here on the count is below zero, and reaches ALL_RELEASED with the last release.
        if (RELEASED.addAndGet(this, ALL_RELEASED - taken) == ALL_RELEASED) {
            file.close();
        }
    }

    /** Holds are mostly released in the order that they were taken in, so the search goes on from the last. */
    private int freeIndex() {
        for (int tried = 0; tried < inUse; tried++) {
            lastIndex = lastIndex + 1 < inUse ? lastIndex + 1 : 0;
            if (header.hold(lastIndex) == 0) {
                return lastIndex;
            }
        }
        return NONE;
    }
}
