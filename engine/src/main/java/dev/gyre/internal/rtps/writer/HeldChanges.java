package dev.gyre.internal.rtps.writer;

import dev.gyre.internal.pool.Slot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a destination has begun to send, and keeps even if the history replaces them. So a sample that takes
 * a while to send is finished, and on a slow link can be repaired too. Without that a reader would get parts of each.
 */
final class HeldChanges {
    /** One that is being sent, and two that are being repaired. */
    private static final int CAPACITY = 3;

    /** In order, from the front. */
    private final @Nullable Slot[] changes = new Slot[CAPACITY];

    private int size;

    /** Takes a reference to a change that is later than all it has. The oldest may have to make way. */
    void hold(Slot change) {
        if (size > 0 && get(size - 1).sequenceNumber >= change.sequenceNumber) {
            return;
        }
        if (size == CAPACITY) {
            releaseUpTo(firstSn());
        }
        change.retain();
        changes[size++] = change;
    }

    void releaseUpTo(long sequenceNumber) {
        while (size > 0 && firstSn() <= sequenceNumber) {
            get(0).release();
            System.arraycopy(changes, 1, changes, 0, --size);
            changes[size] = null;
        }
    }

    /** {@link Long#MAX_VALUE} if there is none. */
    long firstSn() {
        return size == 0 ? Long.MAX_VALUE : get(0).sequenceNumber;
    }

    /** The first change from a sequence number on, of these and the history's first. */
    @Nullable
    Slot ceiling(long sequenceNumber, @Nullable Slot inHistory) {
        for (int i = 0; i < size; i++) {
            if (get(i).sequenceNumber >= sequenceNumber) {
                return inHistory != null && inHistory.sequenceNumber < get(i).sequenceNumber ? inHistory : get(i);
            }
        }
        return inHistory;
    }

    private Slot get(int index) {
        return Objects.requireNonNull(changes[index]);
    }
}
