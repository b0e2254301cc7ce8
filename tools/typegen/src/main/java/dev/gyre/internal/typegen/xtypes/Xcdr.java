package dev.gyre.internal.typegen.xtypes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes little-endian XCDR2. */
final class Xcdr {
    private byte[] bytes = new byte[256];
    private int length;

    Xcdr octet(int value) {
        if (length == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * length);
        }
        bytes[length++] = (byte) value;
        return this;
    }

    Xcdr octets(byte[] values) {
        for (byte value : values) {
            octet(value);
        }
        return this;
    }

    Xcdr int16(int value) {
        return number(value, Short.BYTES);
    }

    Xcdr int32(int value) {
        return number(value, Integer.BYTES);
    }

    Xcdr number(long value, int size) {
        align(Math.min(size, Integer.BYTES));
        for (int i = 0; i < size; i++) {
            octet((int) (value >>> (Byte.SIZE * i)));
        }
        return this;
    }

    Xcdr string(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return int32(utf8.length + 1).octets(utf8).octet(0);
    }

    Xcdr align(int size) {
        while (length % size != 0) {
            octet(0);
        }
        return this;
    }

    /** An optional member that is left out. */
    Xcdr absent() {
        return octet(0);
    }

    <T> Xcdr optional(Optional<T> value, Consumer<T> writer) {
        octet(value.isPresent() ? 1 : 0);
        value.ifPresent(writer);
        return this;
    }

    /** Writes a DHEADER, and then what it covers. */
    Xcdr delimited(Runnable contents) {
        int start = int32(0).length;
        contents.run();
        int end = length;
        length = start - Integer.BYTES;
        int32(end - start);
        length = end;
        return this;
    }

    /** A sequence of what are not primitives. */
    <E> Xcdr sequence(Collection<E> elements, Consumer<E> element) {
        return delimited(() -> {
            int32(elements.size());
            elements.forEach(element);
        });
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }
}
