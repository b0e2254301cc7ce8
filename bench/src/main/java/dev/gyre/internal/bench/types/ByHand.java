package dev.gyre.internal.bench.types;

import java.lang.foreign.Arena;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One off-heap sample in XCDR1, written and read as a person would with Agrona: what generated code is measured against.
 * Every access is bounds-checked. It knows only ASCII and the machine's byte order, and has no defaults.
 */
final class ByHand {
    static final int BODY = 4;

    private static final int CDR_LE = 0x0100;

    final UnsafeBuffer memory;
    int length;

    ByHand(int capacity) {
        this.memory =
                new UnsafeBuffer(Arena.global().allocate(capacity, Long.BYTES).address(), capacity);
    }

    static int align(int at, int size) {
        return at + ((BODY - at) & (size - 1));
    }

    int pad(int from, int size) {
        int at = align(from, size);
        for (int i = from; i < at; i++) {
            memory.putByte(i, (byte) 0);
        }
        return at;
    }

    /** Writes the encapsulation header and a {@code std_msgs/Header}. */
    int putHeaders(int sec, int nanosec, String frameId) {
        memory.putInt(0, CDR_LE);
        memory.putInt(BODY, sec);
        memory.putInt(BODY + 4, nanosec);
        return putString(BODY + 8, frameId);
    }

    int putCount(int from, int count) {
        int at = pad(from, 4);
        memory.putInt(at, count);
        return at + 4;
    }

    int putString(int from, String text) {
        int at = putCount(from, text.length() + 1);
        at += memory.putStringWithoutLengthAscii(at, text);
        memory.putByte(at, (byte) 0);
        return at + 1;
    }

    int putDoubles(int at, double[] values) {
        for (int i = 0; i < values.length; i++) {
            memory.putDouble(at + 8 * i, values[i]);
        }
        return at + 8 * values.length;
    }

    /** Checks the encapsulation header, and that the sample has room for a time stamp. */
    void checkHeader() {
        check(length >= BODY + 8 && memory.getShort(0) == CDR_LE);
    }

    /** Validates a string, and returns its end. */
    int skipString(int from) {
        int at = align(from, 4);
        int size = memory.getInt(at);
        check(size > 0 && size <= length - at - 4 && memory.getByte(at + 3 + size) == 0);
        return at + 4 + size;
    }

    /** Compares the string at an aligned position. */
    boolean stringEquals(int at, String text) {
        if (memory.getInt(at) != text.length() + 1) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (memory.getByte(at + 4 + i) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static void check(boolean isValid) {
        if (!isValid) {
            throw new IllegalStateException("the sample is malformed");
        }
    }
}
