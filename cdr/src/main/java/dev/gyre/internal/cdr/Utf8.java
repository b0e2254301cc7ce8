package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;

/** Encodes text straight into a buffer, which the JDK cannot do without allocating. A lone surrogate becomes '?'. */
final class Utf8 {
    private Utf8() {}

    static int length(CharSequence text) {
        int chars = text.length();
        int i = 0;
        while (i < chars && text.charAt(i) < 0x80) {
            i++;
        }
        int length = i;
        while (i < chars) {
            int codePoint = codePointAt(text, i);
            length = Math.addExact(length, length(codePoint));
            i += Character.charCount(codePoint);
        }
        return length;
    }

    /** Encodes text whose {@link #length} is known. */
    static void encode(CharSequence text, int length, UnsafeBuffer buffer, int offset) {
        if (length == text.length()) {
            encodeSingleBytes(text, length, buffer, offset);
            return;
        }
        int at = offset;
        for (int i = 0; i < text.length(); ) {
            int codePoint = codePointAt(text, i);
            int continuations = length(codePoint) - 1;
            int lead = continuations == 0 ? 0 : 0xff80 >> continuations;
            buffer.putByte(at++, (byte) (lead | (codePoint >> (6 * continuations))));
            while (continuations-- > 0) {
                buffer.putByte(at++, (byte) (0x80 | ((codePoint >> (6 * continuations)) & 0x3f)));
            }
            i += Character.charCount(codePoint);
        }
    }

    /** Eight at a time, because each store into a buffer is checked and keeps the compiler from unrolling. */
    private static void encodeSingleBytes(CharSequence text, int length, UnsafeBuffer buffer, int offset) {
        int i = 0;
        for (; length - i >= Long.BYTES; i += Long.BYTES) {
            long word = 0;
            for (int k = 0; k < Long.BYTES; k++) {
                word |= (long) singleByte(text.charAt(i + k)) << (k * Byte.SIZE);
            }
            buffer.putLong(offset + i, word, ByteOrder.LITTLE_ENDIAN);
        }
        for (; i < length; i++) {
            buffer.putByte(offset + i, singleByte(text.charAt(i)));
        }
    }

    private static byte singleByte(char c) {
        return (byte) (c < 0x80 ? c : '?');
    }

    private static int codePointAt(CharSequence text, int index) {
        int codePoint = Character.codePointAt(text, index);
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE ? '?' : codePoint;
    }

    private static int length(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }
}
