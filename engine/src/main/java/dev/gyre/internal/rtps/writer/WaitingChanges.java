package dev.gyre.internal.rtps.writer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.WriterState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The changes that wait for their turn on a link, kept for a moment even if a keep-last history replaces them. It does
 * what a socket's buffer does for a sender that has no rate: a burst that the link soon clears loses nothing.
 */
final class WaitingChanges {
    /** A link that is known to be full gets a shorter queue, so that its samples are recent. */
    private static final long MAX_CONGESTED_WAIT_NS = MILLISECONDS.toNanos(20);

    private static final long MAX_BYTES = 4 << 20;

    /** About the heap that a slot takes. */
    private static final int SLOT_OVERHEAD = 128;

    private static final int INITIAL_CAPACITY = 16;

    private @Nullable Slot[] ring = new Slot[INITIAL_CAPACITY];
    private int head;
    private int size;
    private long bytes;
    private long lastSn;

    /** Lets go of what has been begun or has waited too long, and takes what the history has gained since. */
    void update(long begunSn, WriterState writer, boolean isCongested, long nowNs) {
        long oldestNs = nowNs - (isCongested ? MAX_CONGESTED_WAIT_NS : StaleSamples.MAX_WAIT_NS);
        while (size > 0 && (get(0).sequenceNumber <= begunSn || get(0).receptionNs < oldestNs)) {
            releaseFirst();
        }
        long maxBytes = Math.min(MAX_BYTES, writer.qos.maxBytes());
        for (Slot next = writer.history.ceiling(Math.max(lastSn, begunSn) + 1);
                next != null && next.sequenceNumber <= writer.releasedSn && bytes + costOf(next) <= maxBytes;
                next = writer.history.ceiling(lastSn + 1)) {
            add(next);
        }
    }

    /** The first change from a sequence number on, of these and one other. */
    @Nullable
    Slot ceiling(long sequenceNumber, @Nullable Slot other) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (get(middle).sequenceNumber < sequenceNumber) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == size || (other != null && other.sequenceNumber < get(low).sequenceNumber) ? other : get(low);
    }

    void clear() {
        while (size > 0) {
            releaseFirst();
        }
    }

    private void add(Slot change) {
        if (size == ring.length) {
            var longer = new Slot[2 * size];
            for (int i = 0; i < size; i++) {
                longer[i] = get(i);
            }
            ring = longer;
            head = 0;
        }
        change.retain();
        ring[(head + size++) & (ring.length - 1)] = change;
        bytes += costOf(change);
        lastSn = change.sequenceNumber;
    }

    private void releaseFirst() {
        Slot first = get(0);
        ring[head] = null;
        head = (head + 1) & (ring.length - 1);
        size--;
        bytes -= costOf(first);
        first.release();
    }

    private Slot get(int index) {
        return Objects.requireNonNull(ring[(head + index) & (ring.length - 1)]);
    }

    private static long costOf(Slot change) {
        return (long) change.capacity() + SLOT_OVERHEAD;
    }
}
