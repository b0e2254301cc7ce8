package dev.gyre.internal.history;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * A writer's slots by sequence number: a sorted off-heap ring. Keep-last removes from the middle, and one old instance
 * may outlive millions of newer samples, so the ring is sparse and its size follows the slots held, not their span.
 *
 * <pre>
 *  0                 8          12   16
 *  +-----------------+----------+----+
 *  | sequence number |  handle  |    |   a removed entry has no handle
 *  +-----------------+----------+----+
 * </pre>
 */
final class SequenceIndex {
    private static final int ENTRY_LENGTH = 16;
    private static final int HANDLE_OFFSET = 8;
    private static final int INITIAL_CAPACITY = 16;

    private final SlotPool pool;

    /** Null until the first is added, which a writer whose rings are its history may never do. */
    private @Nullable Slot memory;

    private long address;
    private @Nullable Slot first;
    private int capacity;
    private long head;
    private long tail;
    private int size;

    SequenceIndex(SlotPool pool) {
        this.pool = pool;
    }

    int size() {
        return size;
    }

    /** Adds a slot whose sequence number is the highest yet. */
    void add(Slot slot) {
        if (tail - head == capacity) {
            compact(Math.max(INITIAL_CAPACITY, 2 * size > capacity ? 2 * capacity : capacity));
        }
        put(entry(tail++), slot.sequenceNumber, slot.handle);
        if (size++ == 0) {
            first = slot;
        }
    }

    void remove(Slot slot) {
        size--;
        if (slot != first) {
            UnsafeApi.putInt(entry(search(slot.sequenceNumber)) + HANDLE_OFFSET, SlotPool.NO_HANDLE);
            return;
        }
        do {
            head++;
        } while (head < tail && handleAt(head) == SlotPool.NO_HANDLE);
        first = size == 0 ? null : pool.slot(handleAt(head));
    }

    @Nullable
    Slot first() {
        return first;
    }

    /** The slot with this sequence number, or else the next higher one. */
    @Nullable
    Slot ceiling(long sequenceNumber) {
        for (long position = search(sequenceNumber); position < tail; position++) {
            if (handleAt(position) != SlotPool.NO_HANDLE) {
                return pool.slot(handleAt(position));
            }
        }
        return null;
    }

    void close() {
        if (memory != null) {
            memory.release();
        }
    }

    /** The first position whose sequence number is not below this one. */
    private long search(long sequenceNumber) {
        if (head == tail || sequenceNumber <= sequenceNumberAt(head)) {
            return head;
        }
        // Numbers rise by at least one an entry, which bounds the search, and ends it at once where there are no holes.
        long low = Math.max(head, tail - 1 - (sequenceNumberAt(tail - 1) - sequenceNumber));
        long high = tail;
        if (low >= tail || sequenceNumberAt(low) >= sequenceNumber) {
            return Math.min(low, tail);
        }
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (sequenceNumberAt(middle) < sequenceNumber) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void compact(int newCapacity) {
        Slot compacted = pool.acquireForIndex(newCapacity * ENTRY_LENGTH);
        long next = compacted.buffer().addressOffset();
        for (long position = head; position < tail; position++) {
            if (handleAt(position) != SlotPool.NO_HANDLE) {
                put(next, sequenceNumberAt(position), handleAt(position));
                next += ENTRY_LENGTH;
            }
        }
        close();
        memory = compacted;
        address = compacted.buffer().addressOffset();
        capacity = newCapacity;
        head = 0;
        tail = size;
    }

    private static void put(long entry, long sequenceNumber, int handle) {
        UnsafeApi.putLong(entry, sequenceNumber);
        UnsafeApi.putInt(entry + HANDLE_OFFSET, handle);
    }

    private long sequenceNumberAt(long position) {
        return UnsafeApi.getLong(entry(position));
    }

    private int handleAt(long position) {
        return UnsafeApi.getInt(entry(position) + HANDLE_OFFSET);
    }

    /** The mask keeps it in bounds. */
    private long entry(long position) {
        return address + (position & (capacity - 1)) * ENTRY_LENGTH;
    }
}
