package dev.gyre.internal.shm.ring;

import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Entries of a cache line each, from one producer to one consumer. Each side has its own object over the same memory.
 *
 * <p>There is no tail to poll: an entry begins with a stamp of its position, which the producer stores last, with
 * release, and the consumer loads first, with acquire. So one cache miss brings both the news and the entry, all that
 * the producer wrote before is visible, payloads included, and a producer that dies part-way has added nothing. The
 * consumer's release of the head pairs with the producer's acquire, so an entry is overwritten only after it was read.
 */
public final class EntryRing {
    public static final int ENTRY_LENGTH = 64;

    /** The bytes of an entry that are the ring's own. */
    public static final int STAMP_LENGTH = Integer.BYTES;

    private static final VarHandle POSITION = VarHandles.field(MethodHandles.lookup(), "position", long.class);
    private static final int HEAD = 0;
    private static final int ENTRIES = 128;

    private final UnsafeBuffer buffer;
    private final int capacity;

    /** The producer's tail, or the consumer's head. */
    private long position;

    /** The producer's: the head when it last looked. */
    private long knownHead;

    /** The memory begins zeroed, and the capacity is a power of two. */
    public EntryRing(UnsafeBuffer buffer, int capacity) {
        this.buffer = buffer;
        this.capacity = capacity;
    }

    public static int length(int capacity) {
        return ENTRIES + capacity * ENTRY_LENGTH;
    }

    public UnsafeBuffer buffer() {
        return buffer;
    }

    public long position() {
        return position;
    }

    /** Where the entry is that the producer is to fill in, or the consumer to read. */
    public int offset() {
        return offset(position);
    }

    /**
     * As {@link #offset()}, of a ring that is off the heap. After each access through a buffer the compiler must load every
     * field again, which costs more than the entry's own stores.
     */
    long address() {
        return address(position);
    }

    long address(long at) {
        return buffer.addressOffset() + offset(at);
    }

    public int offset(long at) {
        return ENTRIES + ((int) at & (capacity - 1)) * ENTRY_LENGTH;
    }

    /** For the producer. It may have become false since {@link #refreshHead()}. */
    public boolean isFull() {
        return position - knownHead == capacity;
    }

    public void publish() {
        buffer.putIntRelease(offset(), stamp(position));
        position++;
    }

    /** For the producer. A head that goes back, or past the tail, is not believed. */
    public long refreshHead() {
        long head = buffer.getLongAcquire(HEAD);
        knownHead = head >= knownHead && head <= position ? head : knownHead;
        return knownHead;
    }

    public long knownHead() {
        return knownHead;
    }

    /** For the consumer: whether the entry at a position is there to be read. */
    public boolean isPublished(long at) {
        return buffer.getIntAcquire(offset(at)) == stamp(at);
    }

    /** As {@link #isPublished} of the head, for any thread of the consumer's process. */
    public boolean hasEntry() {
        return isPublished((long) POSITION.getAcquire(this));
    }

    /** For the consumer, when it has finished with the entry. */
    public void consume() {
        buffer.putLongRelease(HEAD, position + 1);
        POSITION.setRelease(this, position + 1);
    }

    /** For an observer: the head as the consumer last stored it. */
    long sharedHead() {
        return buffer.getLong(HEAD);
    }

    static int stamp(long at) {
        return (int) at + 1;
    }
}
