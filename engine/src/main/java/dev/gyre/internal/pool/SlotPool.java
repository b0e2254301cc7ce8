package dev.gyre.internal.pool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * One endpoint's off-heap memory, as slots in size classes a quarter of a power of two apart. Any thread may acquire
 * and release, lock-free. A class grows by a segment when it runs out, so the histories' limits are what bound the
 * pool. The memory is freed when the pool is closed and its last slot is back.
 *
 * <p>A slot's handle is its segment's number followed by its index there.
 */
public final class SlotPool {
    public static final int NO_HANDLE = -1;

    /** With the record of its fragments, such a sample still fits the largest class. */
    public static final int MAX_SAMPLE_LENGTH = 512 << 20;

    private static final int MIN_CAPACITY_SHIFT = 6;
    private static final int STEP_SHIFT = 2;
    private static final int SIZE_CLASSES = sizeClass(1 << 30) + 1;

    /** After the classes of payloads come as many that are never shared, and then slots with no memory of their own. */
    private static final int FIRST_PRIVATE_CLASS = SIZE_CLASSES;

    private static final int BORROWING_CLASS = 2 * SIZE_CLASSES;
    private static final int CLASSES = BORROWING_CLASS + 1;
    private static final int INDEX_BITS = 10;
    private static final int MIN_SEGMENT_LENGTH = 2 << 10;
    private static final int MAX_SEGMENT_LENGTH = 1 << 20;
    private static final int NO_CLASS = -1;
    private static final int FREED = Integer.MIN_VALUE / 2;

    /** The top of each class's stack of free slots: a handle, below a stamp that defeats ABA. */
    private final AtomicLongArray freeLists = new AtomicLongArray(CLASSES);

    /** One for each slot that is out, and one until the pool is closed. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final int[] slotsInClass = new int[CLASSES];
    private final @Nullable SegmentSource shared;
    private final List<Long> allocations = new ArrayList<>();
    private volatile Slot[][] segments = new Slot[0][];
    private volatile boolean isGrowing;

    /** The class that payloads use while it has slots, however much shorter they are. */
    private int reservedClass = NO_CLASS;

    public SlotPool() {
        this(null);
    }

    /** Payloads lie in memory from the source for as long as it has any. The pool closes it. */
    public SlotPool(@Nullable SegmentSource shared) {
        this.shared = shared;
        for (int i = 0; i < CLASSES; i++) {
            freeLists.set(i, NO_HANDLE);
        }
    }

    /** Grows now, and touches the pages, so that this many payloads need neither. Call it before sharing the pool. */
    public void reserve(int count, int capacity) {
        reservedClass = sizeClass(capacity);
        touch(count, capacity);
    }

    /** As {@link #reserve}, at any time, but shorter payloads keep to their own classes. */
    public void touch(int count, int capacity) {
        List<Slot> slots =
                Stream.generate(() -> whileOpen(acquire(capacity))).limit(count).toList();
        // If shared memory ran out on the way, the slots that are in it must be the first to be used.
        for (Slot slot : slots.reversed()) {
            slot.buffer().setMemory(0, capacity, (byte) 0);
            slot.release();
        }
    }

    /** A slot for a payload, with one reference, or null if the pool's memory is gone. It is not zeroed. */
    public @Nullable Slot acquire(int capacity) {
        int sizeClass = sizeClass(capacity);
        boolean isReserved = sizeClass < reservedClass && (int) freeLists.get(reservedClass) != NO_HANDLE;
        return acquireFrom(isReserved ? reservedClass : sizeClass);
    }

    /** As {@link #acquire}, but also null if it would have to wait for another thread that is enlarging the pool. */
    public @Nullable Slot tryAcquire(int capacity) {
        return isGrowing ? null : acquire(capacity);
    }

    /** As {@link #acquire}, for a slot that is kept between samples and so must not be one of the reserved. */
    public @Nullable Slot acquireUnreserved(int capacity) {
        return acquireFrom(sizeClass(capacity));
    }

    /** As {@link #tryAcquire}, for a part of a ring. */
    public @Nullable Slot tryAcquireForRing(int capacity) {
        return isGrowing ? null : acquireUnreserved(capacity);
    }

    /** Whether an address may be a sample's. */
    public boolean isSampleMemory(long address) {
        return address != 0;
    }

    /** Whether a payload of this size would now lie in shared memory, with room to spare. It makes system calls. */
    public boolean hasSharedSpace(int capacity) {
        Slot probe = tryAcquire(capacity);
        if (probe == null) {
            return false;
        }
        probe.release();
        return probe.filePosition != Segment.PRIVATE;
    }

    /** As {@link #acquire}, for a payload that stays where it is, in memory that is another's. */
    public @Nullable Slot borrow(long address, int length, Slot.Owner owner, int ticket) {
        Slot slot = acquireFrom(BORROWING_CLASS);
        if (slot != null) {
            slot.borrow(address, length, owner, ticket);
        }
        return slot;
    }

    /** Call it once. */
    public void close() {
        leave();
    }

    /** The bytes of all its slots, in use or not. */
    public synchronized long footprint() {
        return IntStream.range(0, CLASSES)
                .mapToLong(c -> (long) slotsInClass[c] * capacityOfClass(c))
                .sum();
    }

    public boolean isFreed() {
        return users.get() < 0;
    }

    public Slot slot(int handle) {
        return segments[handle >>> INDEX_BITS][handle & ((1 << INDEX_BITS) - 1)];
    }

    /** For what is not a payload, and so is made only while a history or another slot keeps the pool open. */
    public Slot acquireWhileOpen(int capacity) {
        return whileOpen(acquireFrom(sizeClass(capacity)));
    }

    /** As {@link #acquireWhileOpen}, in memory that no other process can reach. */
    public Slot acquireForIndex(int capacity) {
        return whileOpen(acquireFrom(sizeClass(capacity) + (shared == null ? 0 : FIRST_PRIVATE_CLASS)));
    }

    void recycle(Slot slot, boolean isReusable) {
        if (isReusable) {
            push(slot);
        }
        leave();
    }

    static int sizeClass(int capacity) {
        if (capacity <= 1 << MIN_CAPACITY_SHIFT) {
            return 0;
        }
        int shift = 31 - Integer.numberOfLeadingZeros(capacity - 1);
        int step = ((capacity - 1) >> (shift - STEP_SHIFT)) - (1 << STEP_SHIFT);
        return ((shift - MIN_CAPACITY_SHIFT) << STEP_SHIFT) + step + 1;
    }

    static int capacity(int sizeClass) {
        int shift = MIN_CAPACITY_SHIFT + (sizeClass >> STEP_SHIFT);
        return ((1 << STEP_SHIFT) + (sizeClass & ((1 << STEP_SHIFT) - 1))) << (shift - STEP_SHIFT);
    }

    private static int capacityOfClass(int slotClass) {
        return slotClass == BORROWING_CLASS ? 0 : capacity(slotClass % SIZE_CLASSES);
    }

    private static Slot whileOpen(@Nullable Slot slot) {
        if (slot == null) {
            throw new IllegalStateException("the history is closed");
        }
        return slot;
    }

    private @Nullable Slot acquireFrom(int sizeClass) {
        if (users.getAndIncrement() < 0) {
            users.getAndDecrement();
            return null;
        }
        while (true) {
            long top = freeLists.get(sizeClass);
            if ((int) top == NO_HANDLE) {
                grow(sizeClass);
                continue;
            }
            Slot slot = slot((int) top);
            if (freeLists.compareAndSet(sizeClass, top, restamp(top, slot.nextFree))) {
                slot.reset();
                return slot;
            }
        }
    }

    private void push(Slot slot) {
        long top;
        do {
            top = freeLists.get(slot.sizeClass);
            slot.nextFree = (int) top;
        } while (!freeLists.compareAndSet(slot.sizeClass, top, restamp(top, slot.handle)));
    }

    private static long restamp(long top, int handle) {
        return ((top >>> 32) + 1) << 32 | Integer.toUnsignedLong(handle);
    }

    private void leave() {
        if (users.decrementAndGet() == 0 && users.compareAndSet(0, FREED)) {
            free();
        }
    }

    private synchronized void grow(int sizeClass) {
        if ((int) freeLists.get(sizeClass) != NO_HANDLE) {
            return;
        }
        int capacity = capacityOfClass(sizeClass);
        int stride = BitUtil.align(Math.max(capacity, 1), BitUtil.CACHE_LINE_LENGTH);
        int doubling = Math.max(slotsInClass[sizeClass], MIN_SEGMENT_LENGTH / stride);
        int count = Math.clamp(Math.min(doubling, MAX_SEGMENT_LENGTH / stride), 1, 1 << INDEX_BITS);
        Segment memory;
        isGrowing = true;
        try {
            memory = allocate(capacity == 0 ? 0 : (long) count * stride, sizeClass < FIRST_PRIVATE_CLASS);
        } finally {
            isGrowing = false;
        }

        int firstHandle = segments.length << INDEX_BITS;
        Slot[] segment = new Slot[count];
        Arrays.setAll(segment, i -> {
            Segment part = memory.at((long) i * stride);
            return new Slot(this, firstHandle + i, sizeClass, part.address(), part.filePosition(), capacity);
        });

        Slot[][] grown = Arrays.copyOf(segments, segments.length + 1);
        grown[grown.length - 1] = segment;
        segments = grown;
        slotsInClass[sizeClass] += count;
        for (int i = count - 1; i >= 0; i--) {
            push(segment[i]);
        }
    }

    private Segment allocate(long length, boolean isForPayloads) {
        Segment segment = shared != null && isForPayloads ? shared.allocate(length) : null;
        if (segment != null) {
            return segment;
        }
        long allocation = UnsafeApi.allocateMemory(length + BitUtil.CACHE_LINE_LENGTH);
        allocations.add(allocation);
        return new Segment(BitUtil.align(allocation, BitUtil.CACHE_LINE_LENGTH), Segment.PRIVATE);
    }

    private synchronized void free() {
        allocations.forEach(UnsafeApi::freeMemory);
        allocations.clear();
        if (shared != null) {
            shared.close();
        }
    }
}
