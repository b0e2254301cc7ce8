package dev.gyre.internal.history;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * A lock-free ring of slots' handles, for one producer and one consumer. It overflows safely: when it is
 * full the producer takes the oldest slot back. Both sides claim the oldest by a compare-and-set of the head, so each
 * slot, and the reference that goes with it, leaves through exactly one of them.
 */
public final class HandleRing {
    private static final VarHandle HEAD = VarHandles.field(MethodHandles.lookup(), "head", long.class);
    private static final VarHandle TAIL = VarHandles.field(MethodHandles.lookup(), "tail", long.class);

    /** An array of this many cells takes less heap than a slot's own fields. */
    private static final int MAX_CELLS_ON_HEAP = 32;

    private final SlotPool pool;

    /** The cells are in one of these two. */
    private final @Nullable Slot memory;

    private final int @Nullable [] array;
    private final long base;
    private final int depth;
    private final int mask;

    private volatile long head;
    private volatile long tail;

    public HandleRing(SlotPool pool, int depth) {
        // A spare cell lets the new slot go in before the oldest comes out, so a full ring never looks empty.
        int capacity = BitUtil.findNextPositivePowerOfTwo(depth + 1);
        this.pool = pool;
        this.memory = capacity <= MAX_CELLS_ON_HEAP ? null : pool.acquireForIndex(capacity * Integer.BYTES);
        this.array = memory == null ? new int[capacity] : null;
        this.base = memory == null ? UnsafeApi.arrayBaseOffset(int[].class) : memory.address();
        this.depth = depth;
        this.mask = capacity - 1;
    }

    /** Adds a slot, and returns the one that made way for it, if any. For the producer. */
    public @Nullable Slot offer(Slot slot) {
        long position = tail;
        UnsafeApi.putIntRelease(array, offset(position), slot.handle);
        TAIL.setRelease(this, position + 1); // Pairs with the consumer's read of the tail.

        long oldest = position - depth;
        return head == oldest && HEAD.compareAndSet(this, oldest, oldest + 1) ? slotAt(oldest) : null;
    }

    /** Takes the oldest slot. For the consumer. */
    public @Nullable Slot poll() {
        while (true) {
            long position = head;
            if (position == tail) {
                return null;
            }
            Slot slot = slotAt(position);
            if (HEAD.compareAndSet(this, position, position + 1)) {
                return slot;
            }
        }
    }

    /** As {@link #poll}, but a slot that has {@link Slot#batchedSamples} stays the oldest. */
    @Nullable
    Slot pollUnlessBatch() {
        for (long position = head; position != tail; position = head) {
            Slot slot = slotAt(position);
            long next = slot.batchedSamples == 0 ? position + 1 : position;
            if (HEAD.compareAndSet(this, position, next)) {
                return slot;
            }
        }
        return null;
    }

    /** Takes the oldest slot, if it still has this {@link Slot#arrivalOrder}. For the consumer, of a ring that is not empty. */
    @Nullable
    Slot pollIfOldestIs(long arrivalOrder) {
        long position = head;
        Slot slot = slotAt(position);
        return slot.arrivalOrder == arrivalOrder && HEAD.compareAndSet(this, position, position + 1) ? slot : null;
    }

    /** Takes the oldest slot if its lifespan has ended. For the producer. */
    @Nullable
    Slot pollIfExpired(long nowNs) {
        long position = head;
        if (position == tail) {
            return null;
        }
        Slot slot = slotAt(position);
        return nowNs >= slot.expiryNs && HEAD.compareAndSet(this, position, position + 1) ? slot : null;
    }

    /** For a thread that is both sides, of a ring that is not empty. */
    Slot oldest() {
        return slotAt(head);
    }

    /** The oldest slot's {@link Slot#arrivalOrder}. For the consumer, of a ring that is not empty. */
    long oldestArrivalOrder() {
        while (true) {
            long position = head;
            long order = slotAt(position).arrivalOrder;
            VarHandle.loadLoadFence();
            if (head == position) {
                return order;
            }
        }
    }

    /** When the oldest slot arrived, or 0 if there is none or it has just gone. For either side. */
    long oldestReceptionNs() {
        long position = head;
        if (position == tail) {
            return 0;
        }
        long receptionNs = slotAt(position).receptionNs;
        VarHandle.loadLoadFence();
        return head == position ? receptionNs : 0;
    }

    /** Any thread may ask, even after a close. */
    public boolean isEmpty() {
        return head == tail;
    }

    /** For the producer, to whom it may seem higher than it has just become. */
    public int size() {
        return (int) (tail - head);
    }

    /** Releases the slots that are left, and the ring's own memory. Neither side may be using the ring. */
    public void close() {
        for (Slot slot = poll(); slot != null; slot = poll()) {
            slot.release();
        }
        if (memory != null) {
            memory.release();
        }
    }

    private Slot slotAt(long position) {
        return pool.slot(UnsafeApi.getIntAcquire(array, offset(position)));
    }

    /** The mask keeps it in bounds. */
    private long offset(long position) {
        return base + (position & mask) * Integer.BYTES;
    }
}
