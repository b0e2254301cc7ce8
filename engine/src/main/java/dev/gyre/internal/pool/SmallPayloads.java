package dev.gyre.internal.pool;

import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * Copies payloads so short that the library's copy would take longer to start than they take.
 *
 * <p>A copy reads and writes {@link #MIN_COPY_LENGTH} bytes, or a longer payload's length rounded up to a word. The target
 * must have room for that. The source may be a shorter slot, since all of a slot's address space stays mapped.
 */
public final class SmallPayloads {
    /** What fills a frame of two lines. */
    public static final int MIN_COPY_LENGTH = 80;

    private static final int HEAD_LENGTH = 2 * Long.BYTES;

    private SmallPayloads() {}

    /** Copies whole words, and the first two last: in a frame they share the line that the reader is spinning on. */
    public static void copy(long from, long to, int length) {
        if (length > MIN_COPY_LENGTH) {
            UnsafeApi.copyMemory(from + HEAD_LENGTH, to + HEAD_LENGTH, BitUtil.align(length - HEAD_LENGTH, Long.BYTES));
        } else if (length > HEAD_LENGTH) {
            for (int offset = HEAD_LENGTH; offset < MIN_COPY_LENGTH; offset += Long.BYTES) {
                copyWord(from + offset, to + offset);
            }
        }
        copyWord(from, to);
        copyWord(from + Long.BYTES, to + Long.BYTES);
    }

    private static void copyWord(long from, long to) {
        UnsafeApi.putLongUnaligned(null, to, UnsafeApi.getLongUnaligned(null, from));
    }
}
