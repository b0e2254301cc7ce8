package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;

/** The body of a payload, and the rules by which its values are laid out. Positions count from the body's start. */
class Stream {
    final UnsafeBuffer buffer = new UnsafeBuffer(0, 0);
    ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    boolean xcdr2;
    Layout.Form form = Layout.Form.SAMPLE;

    /** Where alignment counts from. XCDR1 moves it to the start of each parameter. */
    int origin;

    /** A running total of the bytes of the defaults that stood in for missing members. */
    long defaulted;

    /** The first position from {@code position} on at which a primitive of this size may start. */
    final int align(int position, int size) {
        int alignment = xcdr2 && size == Long.BYTES ? Integer.BYTES : size;
        return position + ((origin - position) & (alignment - 1));
    }

    /** A primitive's bits, with its sign extended. */
    final long load(int position, int size) {
        return switch (size) {
            case Byte.BYTES -> buffer.getByte(position);
            case Short.BYTES -> buffer.getShort(position, order);
            case Integer.BYTES -> buffer.getInt(position, order);
            default -> buffer.getLong(position, order);
        };
    }

    /**
     * The unsigned 32-bit length at an aligned position, or a negative number if it is not there or is more than the
     * bytes that follow it.
     */
    final int length(int position, int limit) {
        int following = limit - position - Integer.BYTES;
        if (following < 0) {
            return Reader.MALFORMED;
        }
        int length = buffer.getInt(position, order);
        return length > following ? Reader.MALFORMED : length;
    }
}
