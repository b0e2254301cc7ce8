package dev.gyre.internal.cdr;

/** Encodes text straight into a buffer, which the JDK cannot do without allocating. A lone surrogate becomes '?'. */
public final class Utf8 {
    private Utf8() {}

    /** Quicker than {@link #length(CharSequence)}, as its calls are known and its loop has no exit. */
    public static int length(String text) {
        int all = 0;
        for (int i = 0; i < text.length(); i++) {
            all |= text.charAt(i);
        }
        return all < 0x80 ? text.length() : length((CharSequence) text);
    }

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

    static void encode(CharSequence text, Memory buffer, int offset) {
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

    /**
     * Writes a byte for each character, and then from one to four zeros, up to a multiple of four bytes. Returns false
     * if the text is not ASCII, in which case the bytes mean nothing.
     */
    static boolean tryEncodeAscii(String text, long address) {
        int length = text.length();
        int all = 0;
        int i = 0;
        for (; i < length - 3; i += Integer.BYTES) {
            int a = text.charAt(i);
            int b = text.charAt(i + 1);
            int c = text.charAt(i + 2);
            int d = text.charAt(i + 3);
            all |= a | b | c | d;
            OffHeap.putInt(address + i, a | b << 8 | c << 16 | d << 24);
        }
        int a = i < length ? text.charAt(i) : 0;
        int b = i + 1 < length ? text.charAt(i + 1) : 0;
        int c = i + 2 < length ? text.charAt(i + 2) : 0;
        OffHeap.putInt(address + i, a | b << 8 | c << 16);
        return (all | a | b | c) < 0x80;
    }

    private static int codePointAt(CharSequence text, int index) {
        int codePoint = Character.codePointAt(text, index);
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE ? '?' : codePoint;
    }

    private static int length(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }
}
