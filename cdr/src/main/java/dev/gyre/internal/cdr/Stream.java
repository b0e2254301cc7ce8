package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The body of a payload, and the rules by which its values are laid out. Positions count from the body's start. */
class Stream {
    final UnsafeBuffer buffer = new UnsafeBuffer(0, 0);
    ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    boolean xcdr2;
    Layout.Form form = Layout.Form.SAMPLE;

    /** Where alignment counts from. XCDR1 moves it to the start of each parameter. */
    int origin;

    /** The representation identifier, without its byte order. */
    int format;

    /** The {@link Deviation}s that the payload is being read with. */
    int dialect = Dialects.OWN;

    /** Whether the dialect is Gyre's, and the format is that of the type as it is declared here. */
    boolean isAsDeclared = true;

    /** Whether the scan has met a value with more or fewer bytes than this version of its type has. */
    boolean isLoose;

    /** Whether padding that is not zero makes the scan loose. */
    boolean expectsZeroPadding;

    /** The value that was last refused, and why. */
    @Nullable
    Reader flawed;

    Flaw flaw = Flaw.CUT_SHORT;

    /** A running total of the bytes of the defaults that stood in for missing members. */
    long defaulted;

    /** Notes why a value is malformed, and returns {@link Reader#MALFORMED}. */
    final int refuse(Reader value, Flaw why) {
        flawed = value;
        flaw = why;
        return Reader.MALFORMED;
    }

    /** Notes where a value ended whose header gave its end. Some writers count the padding after the value. */
    final void noteEnd(int end, int givenEnd) {
        if (end != givenEnd && (xcdr2 || align(end, Integer.BYTES) != givenEnd)) {
            isLoose = true;
        }
    }

    /** The first position from {@code position} on at which a primitive of this size may start. */
    final int align(int position, int size) {
        int alignment = xcdr2 && size == Long.BYTES ? Integer.BYTES : size;
        int aligned = position + ((origin - position) & (alignment - 1));
        if (expectsZeroPadding) {
            notePadding(position, aligned);
        }
        return aligned;
    }

    private void notePadding(int from, int to) {
        for (int i = from; i < Math.min(to, buffer.capacity()); i++) {
            isLoose |= buffer.getByte(i) != 0;
        }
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
