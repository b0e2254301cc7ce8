package dev.gyre.internal.pool;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One endpoint's off-heap memory, as slots in {@link SizeClass size classes}. Any thread may acquire and release, at one
 * compare-and-set each, and nothing here takes a lock. A class grows by a {@link Block} when it runs out, so the
 * histories' limits bound what is in use, and the {@link Reclaimer} bounds what is free. The last of the memory goes
 * when the pool is closed and its last slot is back.
 */
public final class SlotPool {
    public static final int NO_HANDLE = -1;

    /** With the record of its fragments, such a sample still fits the largest class. */
    public static final int MAX_SAMPLE_LENGTH = 512 << 20;

    private static final VarHandle BUCKET = MethodHandles.arrayElementVarHandle(SizeClass[].class);
    private static final int BUCKETS = 16;

    private static final int SMALL_BLOCK_LENGTH = 4 << 10;
    private static final int SMALL_BLOCK_SLOTS = 8;

    /** One slot in use keeps its whole block. */
    private static final int MAX_BLOCK_LENGTH = 256 << 10;

    final Blocks blocks;

    /** Counts the calls of {@link #trim}. Other threads may see it late. */
    int tick;

    private final @Nullable SizeClass[] classes = new SizeClass[BUCKETS];
    private final Reclaimer reclaimer;
    private final FileSpace space;
    private final int payloadKind;

    /** The class that payloads use while it has slots, however much shorter they are. */
    private @Nullable SizeClass reserved;

    private volatile boolean isClosed;

    /** For slots that the application never sees. */
    public SlotPool() {
        this(null, MallocSource.INSTANCE, 0);
    }

    private SlotPool(@Nullable SegmentSource shared, SegmentSource own, int payloadKind) {
        this.blocks = new Blocks(shared, own);
        this.reclaimer = new Reclaimer(blocks);
        this.space = new FileSpace(blocks, reclaimer);
        this.payloadKind = payloadKind | (shared == null ? 0 : SizeClass.SHARED);
    }

    /** Payloads lie in the file whenever it has space. The pool closes it. */
    public static SlotPool ofWriter(@Nullable SegmentSource file, SegmentSource own) {
        return new SlotPool(file, own, SizeClass.FOR_BUILDERS);
    }

    public static SlotPool ofReader(SegmentSource own) {
        return new SlotPool(null, own, 0);
    }

    /** The most that the smallest slots which hold some payloads come to, given the payloads' length in all. */
    public static long capacityForAll(int payloads, long length) {
        return (long) payloads * SizeClass.capacityOf(0) + length + length / SizeClass.STEPS_TO_DOUBLE;
    }

    /** Grows now, and touches the pages, so that this many payloads need neither. Call it before sharing the pool. */
    public void reserve(int count, int capacity) {
        touch(count, capacity);
        reserved = classOf(payloadKind, SizeClass.sizeOf(capacity));
    }

    /** As {@link #reserve}, at any time, but shorter payloads keep to their own classes. The memory stays until the close. */
    public void touch(int count, int capacity) {
        List<Slot> slots = new ArrayList<>();
        try {
            while (slots.size() < count) {
                Slot slot = whileOpen(acquire(capacity));
                slots.add(slot);
                blocks.blockOf(slot).isKept = true;
                slot.buffer().setMemory(0, capacity, (byte) 0);
            }
        } finally {
            slots.reversed().forEach(Slot::release);
        }
    }

    /**
     * A slot for a payload, with one reference, or null if the pool's memory is gone. It is not zeroed. Rather than grow,
     * the pool gives a slot of up to twice the size, or a reserved one.
     */
    public @Nullable Slot acquire(int capacity) {
        return acquirePayload(capacity, true);
    }

    /** As {@link #acquire}, but also null if the kernel would make it wait for another thread that is changing the file. */
    public @Nullable Slot tryAcquire(int capacity) {
        return acquirePayload(capacity, false);
    }

    /** As {@link #acquire}, for a slot that is kept between samples and so must not be one of the reserved. */
    public @Nullable Slot acquireUnreserved(int capacity) {
        return acquireFrom(payloadKind, SizeClass.sizeOf(capacity), true);
    }

    /** As {@link #tryAcquire}, for a part of a ring. No builder can reach it. */
    public @Nullable Slot tryAcquireForRing(int capacity) {
        return acquireFrom(payloadKind & SizeClass.SHARED, SizeClass.sizeOf(capacity), false);
    }

    /** For what is not a payload, and so is made only while a history or another slot keeps the pool open. */
    public Slot acquireWhileOpen(int capacity) {
        return whileOpen(acquireUnreserved(capacity));
    }

    /** As {@link #acquireWhileOpen}, in memory that no other process and no builder can reach. */
    public Slot acquireForIndex(int capacity) {
        return whileOpen(acquireFrom(0, SizeClass.sizeOf(capacity), true));
    }

    /** As {@link #acquire}, for a payload that stays where it is, in memory that is another's. */
    public @Nullable Slot borrow(long address, int length, Slot.Owner owner, int ticket) {
        Slot slot = acquireFrom(SizeClass.BORROWING, 0, true);
        if (slot != null) {
            slot.borrow(address, length, owner, ticket);
        }
        return slot;
    }

    /** The slot of a handle. A stale handle gives some other slot, which may be read but not used. */
    public Slot slot(int handle) {
        return blocks.slot(handle);
    }

    /** The most that its slots could take in the file, as last seen. Rings keep their readers to parts of that. */
    public long fileBudget() {
        return space.budget();
    }

    /**
     * Whether the payloads of late would now lie in the file, with room to spare. It makes system calls, and is for a
     * writer whose readers have had to leave shared memory.
     */
    public boolean hasSharedSpace() {
        int capacity = SMALL_BLOCK_LENGTH;
        for (int i = 0; i < BUCKETS; i++) {
            for (SizeClass each = bucket(i); each != null; each = each.next) {
                boolean counts = each.exposure() == Exposure.BUILDERS && !Reclaimer.isIdle(each, tick);
                capacity = counts ? Math.max(capacity, each.capacity()) : capacity;
            }
        }
        if (!space.hasRoomToSpare(capacity)) {
            return false;
        }
        forgetRefusals();
        // A quota or a limit on the file's length shows only by trying.
        Slot probe = tryAcquire(capacity);
        if (probe == null) {
            return false;
        }
        probe.release();
        return probe.filePosition != Segment.PRIVATE;
    }

    /** Gives back the memory that has been idle. One thread calls it, once a second. */
    public void trim() {
        reclaimer.trim(++tick);
        forgetRefusals();
        space.measureIfScarce();
    }

    /** Call it once. */
    public void close() {
        isClosed = true;
        try {
            for (int i = 0; i < BUCKETS; i++) {
                for (SizeClass each = bucket(i); each != null; each = each.next) {
                    each.close();
                }
            }
        } finally {
            blocks.close();
        }
    }

    /** The bytes of all its slots, in use or not. */
    public long footprint() {
        return reclaimer.footprint();
    }

    public boolean isFreed() {
        return blocks.isFreed();
    }

    private static Slot whileOpen(@Nullable Slot slot) {
        if (slot == null) {
            throw new IllegalStateException("the history is closed");
        }
        return slot;
    }

    private @Nullable Slot acquirePayload(int capacity, boolean mayWait) {
        int size = SizeClass.sizeOf(capacity);
        SizeClass larger = reserved;
        Slot slot = larger != null && size < larger.size ? larger.pop() : null;
        return slot == null ? acquireFrom(payloadKind, size, mayWait) : slot;
    }

    private @Nullable Slot acquireFrom(int kind, int size, boolean mayWait) {
        SizeClass sizeClass = classOf(kind, size);
        Slot slot = sizeClass.pop();
        return slot == null ? acquireWhenEmpty(sizeClass, mayWait) : slot;
    }

    private @Nullable Slot acquireWhenEmpty(SizeClass sizeClass, boolean mayWait) {
        Slot slot = sizeClass.capacity() > SMALL_BLOCK_LENGTH ? popLarger(sizeClass) : null;
        if (slot != null) {
            return slot;
        }
        if (!sizeClass.isRefused) {
            if (!mayWait && sizeClass.isShared() && blocks.isFileBusy()) {
                return null;
            }
            slot = grow(sizeClass);
            if (slot != null || !sizeClass.isShared()) {
                return slot;
            }
            sizeClass.isRefused = true;
        }
        // Private slots are a class of their own, so they are used only while the file has none to give.
        return acquireFrom(sizeClass.kind & ~SizeClass.SHARED, sizeClass.size, mayWait);
    }

    private @Nullable Slot popLarger(SizeClass sizeClass) {
        for (int step = 1; step <= SizeClass.STEPS_TO_DOUBLE; step++) {
            SizeClass larger = find(sizeClass.kind, sizeClass.size + step);
            Slot slot = larger == null ? null : larger.pop();
            if (slot != null) {
                return slot;
            }
        }
        return null;
    }

    private @Nullable Slot grow(SizeClass sizeClass) {
        int count = isClosed ? 1 : nextBlockSlots(sizeClass);
        reclaimer.makeRoom(sizeClass, (long) count * Blocks.stride(sizeClass), tick);
        sizeClass.releasedTick = tick;
        Slot[] slots = blocks.add(sizeClass, count);
        if (slots == null && sizeClass.isShared() && space.couldHoldOneMore(sizeClass)) {
            reclaimer.makeRoomInFile(sizeClass);
            slots = blocks.add(sizeClass, 1);
        }
        if (sizeClass.isShared()) {
            space.measure();
        }
        if (slots == null) {
            return null;
        }
        for (int i = slots.length - 1; i > 0; i--) {
            sizeClass.push(slots[i]);
        }
        slots[0].reset();
        return slots[0];
    }

    /** Each slot costs heap, so a class starts with one. It grows by a quarter, or a short one to 2, 4 and 12, and then by 8. */
    private int nextBlockSlots(SizeClass sizeClass) {
        int stride = Math.max(1, Blocks.stride(sizeClass));
        int slots = 0;
        for (Block block : blocks.table()) {
            slots += block != null && block.sizeClass.equals(sizeClass) ? block.slots.length : 0;
        }
        int wanted = Math.max(
                slots / 4,
                Math.min(
                        2 * slots < SMALL_BLOCK_SLOTS ? slots : SMALL_BLOCK_SLOTS,
                        Math.min(SMALL_BLOCK_SLOTS, SMALL_BLOCK_LENGTH / stride)));
        return Math.clamp(Math.min(wanted, MAX_BLOCK_LENGTH / stride), 1, Blocks.MAX_SLOTS);
    }

    private void forgetRefusals() {
        for (int i = 0; i < BUCKETS; i++) {
            for (SizeClass each = bucket(i); each != null; each = each.next) {
                if (each.isRefused && space.couldHoldOneMore(each)) {
                    each.isRefused = false;
                }
            }
        }
    }

    private SizeClass classOf(int kind, int size) {
        SizeClass found = find(kind, size);
        return found == null ? addClass(kind, size) : found;
    }

    private @Nullable SizeClass find(int kind, int size) {
        SizeClass each = bucket(bucketOf(kind, size));
        while (each != null && (each.size != size || each.kind != kind)) {
            each = each.next;
        }
        return each;
    }

    private SizeClass addClass(int kind, int size) {
        int index = bucketOf(kind, size);
        while (true) {
            SizeClass first = bucket(index);
            SizeClass found = find(kind, size);
            if (found != null) {
                return found;
            }
            var added = new SizeClass(this, kind, size, first);
            if (BUCKET.compareAndSet(classes, index, first, added)) {
                if (isClosed) {
                    added.close(); // The close may have passed this bucket already.
                }
                return added;
            }
        }
    }

    private @Nullable SizeClass bucket(int index) {
        return (SizeClass) BUCKET.getVolatile(classes, index);
    }

    private static int bucketOf(int kind, int size) {
        return (size + 3 * kind) & (BUCKETS - 1);
    }
}
