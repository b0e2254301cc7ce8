package dev.gyre.internal.pool;

import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A pool's free slots of one capacity and one kind of memory: a lock-free stack, linked by handles. Capacities are a
 * quarter of a power of two apart.
 */
final class SizeClass {
    /** The kinds of memory, as bits. With none it is private, and out of builders' reach. */
    static final int SHARED = 1;

    static final int FOR_BUILDERS = 2;

    /** Slots with no memory of their own. */
    static final int BORROWING = 4;

    /** From one capacity to twice that. */
    static final int STEPS_TO_DOUBLE = 4;

    private static final VarHandle TOP = VarHandles.field(MethodHandles.lookup(), "top", long.class);
    private static final int MIN_CAPACITY_SHIFT = 6;
    private static final int STEP_SHIFT = 2;
    private static final int CLOSED = -2;

    final SlotPool pool;
    final int kind;
    final int size;

    /** The next in its bucket of the pool's table. */
    final @Nullable SizeClass next;

    /** The pool's tick when a slot last came back. */
    int releasedTick;

    /** The file had no space for it, and is not asked again until it has. */
    volatile boolean isRefused;

    /** The {@link Reclaimer}'s: the longest pause in its use that is known to end, and what it lost to other sizes. */
    int pauseTicks;

    long evictedBytes;

    /** A handle, below a stamp that defeats ABA. */
    private volatile long top = Integer.toUnsignedLong(SlotPool.NO_HANDLE);

    SizeClass(SlotPool pool, int kind, int size, @Nullable SizeClass next) {
        this.pool = pool;
        this.kind = kind;
        this.size = size;
        this.next = next;
        this.releasedTick = pool.tick;
    }

    /** The number of the smallest capacity that holds this much. */
    static int sizeOf(int capacity) {
        if (capacity <= 1 << MIN_CAPACITY_SHIFT) {
            return 0;
        }
        int shift = 31 - Integer.numberOfLeadingZeros(capacity - 1);
        int step = ((capacity - 1) >> (shift - STEP_SHIFT)) - STEPS_TO_DOUBLE;
        return ((shift - MIN_CAPACITY_SHIFT) << STEP_SHIFT) + step + 1;
    }

    static int capacityOf(int size) {
        int shift = MIN_CAPACITY_SHIFT + (size >> STEP_SHIFT);
        return (STEPS_TO_DOUBLE + (size & (STEPS_TO_DOUBLE - 1))) << (shift - STEP_SHIFT);
    }

    int capacity() {
        return kind == BORROWING ? 0 : capacityOf(size);
    }

    boolean isShared() {
        return (kind & SHARED) != 0;
    }

    Exposure exposure() {
        return (kind & FOR_BUILDERS) == 0 ? Exposure.VIEWS : Exposure.BUILDERS;
    }

    /** A slot with one reference, or null if none is free. */
    @Nullable
    Slot pop() {
        while (true) {
            long seen = top;
            if ((int) seen < 0) {
                return null;
            }
            Slot slot = pool.slot((int) seen);
            if (TOP.compareAndSet(this, seen, restamp(seen, slot.nextFree))) {
                slot.reset();
                return slot;
            }
        }
    }

    void push(Slot slot) {
        int tick = pool.tick;
        slot.releasedTick = tick;
        releasedTick = tick;
        pushAll(slot, slot);
    }

    /** Adds slots that are linked from the first to the last. After the close they are retired instead. */
    void pushAll(Slot first, Slot last) {
        long seen;
        do {
            seen = top;
            if ((int) seen == CLOSED) {
                last.nextFree = SlotPool.NO_HANDLE;
                retireAll(first.handle);
                return;
            }
            last.nextFree = (int) seen;
        } while (!TOP.compareAndSet(this, seen, restamp(seen, first.handle)));
    }

    /** Empties the stack, and returns the handle of what was its top. */
    int popAll() {
        return replaceAll(SlotPool.NO_HANDLE);
    }

    void close() {
        retireAll(replaceAll(CLOSED));
    }

    private int replaceAll(int handle) {
        long seen;
        do {
            seen = top;
            if ((int) seen == CLOSED) {
                return SlotPool.NO_HANDLE;
            }
        } while (!TOP.compareAndSet(this, seen, restamp(seen, handle)));
        return (int) seen;
    }

    private void retireAll(int first) {
        for (int handle = first; handle != SlotPool.NO_HANDLE; ) {
            Slot slot = pool.slot(handle);
            handle = slot.nextFree;
            pool.blocks.retire(slot, false);
        }
    }

    private static long restamp(long top, int handle) {
        return ((top >>> 32) + 1) << 32 | Integer.toUnsignedLong(handle);
    }
}
