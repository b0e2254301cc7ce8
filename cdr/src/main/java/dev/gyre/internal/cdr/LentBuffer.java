package dev.gyre.internal.cdr;

import java.lang.invoke.VarHandle;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A buffer for the application, over memory that it may use only for a while. Another thread may be between the buffer's
 * bounds check and its access when it is rebound, so once it has an address it always has one: it ends by losing its
 * capacity alone.
 */
public final class LentBuffer extends UnsafeBuffer {
    public LentBuffer() {
        super(0L, 0);
    }

    /** Shows some of another buffer's bytes. */
    public void point(DirectBuffer memory, int offset, int length) {
        long address = memory.addressOffset() + offset;
        boolean isInRange = (offset | length | ((long) memory.capacity() - offset - length)) >= 0;
        boolean isNative = memory.byteArray() == null && memory.byteBuffer() == null;
        if (!isInRange || !isNative || !tryPoint(address, length)) {
            wrap(memory, offset, length);
            VarHandle.storeStoreFence(); // Whoever is shown the buffer from now on sees its first address.
        }
    }

    /** Moves it with fewer stores than {@code wrap} needs, if it has an address and no array or {@code ByteBuffer}. */
    boolean tryPoint(long address, int length) {
        if (addressOffset == 0 || byteArray != null || byteBuffer() != null) {
            return false;
        }
        addressOffset = address;
        capacity = length;
        return true;
    }

    void truncate(int length) {
        capacity = Math.min(capacity, length);
    }

    /** Makes every access throw. */
    public void empty() {
        capacity = 0;
    }
}
