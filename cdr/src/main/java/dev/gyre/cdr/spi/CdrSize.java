package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Utf8;

/** The arithmetic of {@link PlainCodec#size}. Each method takes where something begins, and returns where it ends. */
public final class CdrSize {
    private CdrSize() {}

    /** Bytes whose first primitive has the size {@code alignment}. */
    public static long block(boolean xcdr2, long position, int alignment, long length) {
        return align(xcdr2, position, alignment) + length;
    }

    /** Elements that all have the same layout. Without any there is no padding. */
    public static long elements(boolean xcdr2, long position, int alignment, int length, int count) {
        return count == 0
                ? position
                : block(xcdr2, position, alignment, (count - 1) * align(xcdr2, length, alignment) + length);
    }

    /** A sequence's count. */
    public static long count(long position) {
        return block(false, position, Integer.BYTES, Integer.BYTES);
    }

    /** A DHEADER, which XCDR1 does not have. */
    public static long delimiter(boolean xcdr2, long position) {
        return xcdr2 ? count(position) : position;
    }

    public static long text(long position, String text) {
        return count(position) + Utf8.length(text) + 1;
    }

    private static long align(boolean xcdr2, long position, int size) {
        return position + (-position & ((xcdr2 ? Math.min(size, Integer.BYTES) : size) - 1));
    }
}
