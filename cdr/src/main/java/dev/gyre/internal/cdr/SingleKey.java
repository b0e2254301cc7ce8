package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrKey;
import org.agrona.DirectBuffer;

/**
 * The commonest key: one integer of four or eight bytes at a fixed offset. Its hash is one load, which is quicker than
 * binding a compiled view.
 *
 * @param header that of the payloads that it reads, whose options do not matter
 * @param offset where the key lies in the body
 */
record SingleKey(int header, int offset, int size) {
    /** Returns false unless the payload is off the heap, has the header, and has the key before any padding. */
    boolean hash(DirectBuffer buffer, int start, int length, CdrKey key) {
        long payload = Memory.addressOf(buffer, start, length);
        if (payload == 0) {
            return false;
        }
        int actual = Integer.reverseBytes(OffHeap.getInt(payload));
        if (!Encapsulation.hasSameIdentifier(actual, header)
                || Encapsulation.bodyLength(actual, length) < offset + size) {
            return false;
        }
        long at = payload + Encapsulation.LENGTH + offset;
        key.set(size == Long.BYTES ? OffHeap.getLong(at) : (long) OffHeap.getInt(at) << Integer.SIZE, 0);
        return true;
    }
}
