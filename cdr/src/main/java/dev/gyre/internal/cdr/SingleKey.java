package dev.gyre.internal.cdr;

/**
 * The commonest key: one integer of four or eight bytes at a fixed offset. Its hash is one load, which is quicker than
 * binding a compiled view.
 */
public final class SingleKey {
    /** The first two bytes of the payloads that it reads, as they are loaded. The options after them do not matter. */
    private final int identifier;

    private final int offset;
    private final int end;
    private final boolean isLong;

    SingleKey(int header, int offsetInBody, int size) {
        this.identifier = Integer.reverseBytes(header) & 0xffff;
        this.offset = Encapsulation.LENGTH + offsetInBody;
        this.end = offset + size;
        this.isLong = size == Long.BYTES;
    }

    /** Whether a payload off the heap is of its representation, and has the key before anything that may be padding. */
    public boolean isIn(long payload, int length) {
        if (length < end) {
            return false;
        }
        int header = OffHeap.getInt(payload);
        return reads(header)
                && (length >= end + Integer.BYTES
                        || Encapsulation.bodyLength(Integer.reverseBytes(header), length)
                                >= end - Encapsulation.LENGTH);
    }

    boolean reads(int loadedHeader) {
        return (loadedHeader & 0xffff) == identifier;
    }

    /** The first half of the hash of a payload that it {@link #isIn}. The second is 0. */
    public long hashHigh(long payload) {
        return isLong ? OffHeap.getLong(payload + offset) : (long) OffHeap.getInt(payload + offset) << Integer.SIZE;
    }
}
