package dev.gyre.internal.shm.ring;

import java.util.concurrent.atomic.AtomicLong;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Tickets on their way back, from any thread of the reader's process to the writer. It has a cell for every ticket, so
 * it is never full.
 *
 * <p>A producer takes a position from a counter that is private to its process, and stores the ticket there, with a
 * stamp of that position, in one release. That pairs with the consumer's acquire, so the writer reuses a slot only after
 * the reader's last read of it. A producer that stops between the two steps holds up only this ring.
 */
public final class ReturnRing {
    public static final int NONE = -1;

    private final AtomicLong tail = new AtomicLong();
    private final UnsafeBuffer cells;
    private final int mask;
    private long head;

    /** The memory begins zeroed, and the capacity is a power of two. */
    public ReturnRing(UnsafeBuffer cells, int capacity) {
        this.cells = cells;
        this.mask = capacity - 1;
    }

    public static int length(int capacity) {
        return capacity * Long.BYTES;
    }

    public void offer(int ticket) {
        long position = tail.getAndIncrement();
        cells.putLongRelease(offset(position), (position + 1) << Integer.SIZE | ticket);
    }

    /** The next ticket, which the caller must check, or {@link #NONE}. */
    public int poll() {
        long cell = cells.getLongAcquire(offset(head));
        if ((int) (cell >>> Integer.SIZE) != (int) (head + 1)) {
            return NONE;
        }
        head++;
        return (int) cell & Integer.MAX_VALUE;
    }

    private int offset(long position) {
        return ((int) position & mask) * Long.BYTES;
    }
}
