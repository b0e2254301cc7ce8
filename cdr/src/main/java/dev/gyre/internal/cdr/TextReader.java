package dev.gyre.internal.cdr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cdr.TextView;
import dev.gyre.cdr.spi.CdrInput;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a string: its length with the terminator, UTF-8 bytes, and a NUL. */
final class TextReader extends Reader implements TextView {
    private final int bound;
    private Lease.@Nullable Window window;
    private @Nullable Chunks lazyChunks;
    private int start;
    private int length;

    TextReader(Shape.Text shape, Lease lease) {
        super(lease);
        this.bound = shape.bound();
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        int at = in.align(position, Integer.BYTES);
        int terminated = in.length(at, limit);
        if (terminated < 0) {
            return in.refuse(this, Flaw.CUT_SHORT);
        }
        start = at + Integer.BYTES;
        if (terminated == 0) { // Some peers send the empty string without its terminator.
            length = 0;
            return start;
        }
        length = terminated - 1;
        if (length > bound && !cut(in)) {
            return in.refuse(this, Flaw.OVER_BOUND);
        }
        return in.getByte(start + terminated - 1) == 0 ? start + terminated : in.refuse(this, Flaw.NO_TERMINATOR);
    }

    /** Shortens a text that is over its bound to whole characters, and returns whether the sample may be kept. */
    private boolean cut(Stream in) {
        length = bound;
        while (length > 0 && (in.getByte(start + length) & 0xc0) == 0x80) {
            length--;
        }
        return in.excusesExcess(trims);
    }

    /** A quicker {@link #scan}, for a payload that is little-endian and off the heap. */
    @Override
    public int locate(CdrInput in, int position, int limit) {
        int first = position + (-position & (Integer.BYTES - 1)) + Integer.BYTES;
        if (limit - first < 0) {
            return MALFORMED;
        }
        long text = ((Memory) in).base() + first;
        int bytes = OffHeap.getInt(text - Integer.BYTES) - 1;
        if ((bytes | (limit - first - 1 - bytes) | (bound - bytes)) < 0 || OffHeap.getByte(text + bytes) != 0) {
            return scan(in, position, limit);
        }
        start = first;
        length = bytes;
        return first + bytes + 1;
    }

    @Override
    boolean hasValueOf(Reader other) {
        TextReader text = (TextReader) other;
        boolean isEqual = length == text.length;
        for (int i = 0; isEqual && i < length; i++) {
            isEqual = in().getByte(start + i) == text.in().getByte(text.start + i);
        }
        return isEqual;
    }

    /** Copies the first bytes of the text. */
    void copyTo(Output out, int position, int count) {
        out.copyFrom(position, in(), start, count);
    }

    @Override
    public int byteLength() {
        lease.check();
        return length;
    }

    @Override
    public boolean contentEquals(CharSequence text) {
        int bytes = length;
        long address = uncheckedIn().tryAddress(start, bytes);
        if (address != 0 && text instanceof String string && string.length() == bytes) {
            int all = 0;
            int differences = 0;
            for (int i = 0; i < string.length(); i++) { // With no exit, it unrolls for a literal.
                char next = string.charAt(i);
                all |= next;
                differences |= next ^ OffHeap.getByte(address + i);
            }
            if (all < 0x80) {
                return differences == 0;
            }
        }
        return decodesTo(text);
    }

    private boolean decodesTo(CharSequence text) {
        Stream in = in();
        int first = start;
        int common = Math.min(length, text.length());
        int matched = 0;
        while (matched < common && in.getByte(first + matched) == text.charAt(matched)) {
            matched++;
        }
        if (matched == length) {
            return matched == text.length();
        }
        return in.getByte(first + matched) < 0 && restEquals(text, matched);
    }

    /** Compares what follows a common start of ASCII. */
    private boolean restEquals(CharSequence text, int ascii) {
        Chunks chunks = chunks();
        int matched = ascii;
        for (int decoded = ascii; decoded < length; ) {
            decoded = chunks.decode(decoded);
            while (chunks.chars.hasRemaining()) {
                if (matched == text.length() || chunks.chars.get() != text.charAt(matched++)) {
                    return false;
                }
            }
        }
        return matched == text.length();
    }

    @Override
    public StringBuilder appendTo(StringBuilder destination) {
        Stream in = in();
        int decoded = 0;
        for (byte next; decoded < length && (next = in.getByte(start + decoded)) >= 0; decoded++) {
            destination.append((char) next);
        }
        while (decoded < length) {
            Chunks chunks = chunks();
            decoded = chunks.decode(decoded);
            destination.append(chunks.chars.array(), 0, chunks.chars.limit());
        }
        return destination;
    }

    @Override
    public DirectBuffer buffer() {
        if (window == null) {
            window = lease.newWindow();
        }
        return window.onto(in(), start, length);
    }

    @Override
    public String toString() {
        byte[] utf8 = new byte[byteLength()];
        BulkCopy.BYTES.read(in(), start, utf8);
        return new String(utf8, UTF_8);
    }

    private Chunks chunks() {
        if (lazyChunks == null) {
            lazyChunks = new Chunks();
        }
        return lazyChunks;
    }

    /** Decodes text that is not ASCII a piece at a time, so that its length needs no memory. */
    private final class Chunks {
        private static final int LENGTH = 64;

        final CharBuffer chars = CharBuffer.allocate(LENGTH);
        private final ByteBuffer bytes = ByteBuffer.allocate(LENGTH);
        private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

        /** Decodes whole characters from an offset into {@link #chars}, and returns the offset after them. */
        int decode(int offset) {
            int count = Math.min(LENGTH, length - offset);
            in().copyTo(start + offset, bytes.array(), BulkCopy.BYTES.arrayBase(), count, Byte.BYTES);
            decoder.reset().decode(bytes.clear().limit(count), chars.clear(), offset + count == length);
            chars.flip();
            return offset + bytes.position();
        }
    }
}
