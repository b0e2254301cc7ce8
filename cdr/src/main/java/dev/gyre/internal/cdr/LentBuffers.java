package dev.gyre.internal.cdr;

import java.lang.invoke.VarHandle;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Rebinds buffers that the application has seen. Another thread may be between a buffer's bounds check and its access,
 * so once such a buffer has an address it must always have one.
 */
public final class LentBuffers {
    private LentBuffers() {}

    public static void point(UnsafeBuffer lent, DirectBuffer memory, int offset, int length) {
        boolean isFirst = lent.addressOffset() == 0;
        lent.wrap(memory, offset, length);
        if (isFirst) {
            VarHandle.storeStoreFence(); // Whoever is shown the buffer from now on sees its address.
        }
    }

    /** Makes every access throw. */
    public static void empty(UnsafeBuffer lent) {
        lent.wrap(lent, 0, 0);
    }
}
