package dev.gyre.internal.xtypes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;
import org.agrona.ExpandableArrayBuffer;

/** Writes little-endian XCDR2. */
final class XcdrOutput {
    /** The length code which says that a member's length follows its header. */
    private static final int LENGTH_FOLLOWS = 4 << 28;

    private final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
    private int position;

    XcdrOutput octet(int value) {
        buffer.putByte(position++, (byte) value);
        return this;
    }

    XcdrOutput octets(byte[] values) {
        buffer.putBytes(position, values);
        position += values.length;
        return this;
    }

    XcdrOutput int32(int value) {
        buffer.putInt(align().position, value, LITTLE_ENDIAN);
        position += Integer.BYTES;
        return this;
    }

    XcdrOutput string(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return int32(utf8.length + 1).octets(utf8).octet(0);
    }

    XcdrOutput align() {
        while (position % Integer.BYTES != 0) {
            octet(0);
        }
        return this;
    }

    /** Writes a DHEADER, and then what it covers. */
    void delimited(Runnable contents) {
        int start = int32(0).position;
        contents.run();
        buffer.putInt(start - Integer.BYTES, position - start, LITTLE_ENDIAN);
    }

    /** A member of a mutable struct. */
    void member(int id, Runnable value) {
        int32(LENGTH_FOLLOWS | id).delimited(value);
    }

    /** A sequence of what are not primitives. */
    <E> void sequence(Collection<E> elements, Consumer<E> element) {
        delimited(() -> {
            int32(elements.size());
            elements.forEach(element);
        });
    }

    int length() {
        return position;
    }

    byte[] toBytes() {
        return Arrays.copyOf(buffer.byteArray(), position);
    }
}
