package dev.gyre.internal.cdr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cdr.TextView;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.agrona.DirectBuffer;

/** Reads a string: its length with the terminator, UTF-8 bytes, and a NUL. */
final class TextReader extends Reader implements TextView {
    private static final int CHUNK = 64;

    private final int bound;
    private final Lease.Window window;
    private final ByteBuffer bytes = ByteBuffer.allocate(CHUNK);
    private final CharBuffer chars = CharBuffer.allocate(CHUNK);
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private int start;
    private int length;

    TextReader(Shape.Text shape, Lease lease) {
        super(lease);
        this.bound = shape.bound();
        this.window = lease.new Window();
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
        if (length > bound) {
            return in.refuse(this, Flaw.OVER_BOUND);
        }
        return in.buffer.getByte(start + length) == 0 ? start + terminated : in.refuse(this, Flaw.NO_TERMINATOR);
    }

    @Override
    boolean hasValueOf(Reader other) {
        return buffer().compareTo(((TextReader) other).buffer()) == 0;
    }

    @Override
    public int byteLength() {
        lease.check();
        return length;
    }

    @Override
    public boolean contentEquals(CharSequence text) {
        DirectBuffer payload = in().buffer;
        int matched = 0;
        while (matched < length
                && matched < text.length()
                && payload.getByte(start + matched) == text.charAt(matched)) {
            matched++;
        }
        for (int decoded = matched; decoded < length; ) {
            decoded = decodeChunk(decoded);
            while (chars.hasRemaining()) {
                if (matched == text.length() || chars.get() != text.charAt(matched++)) {
                    return false;
                }
            }
        }
        return matched == text.length();
    }

    @Override
    public StringBuilder appendTo(StringBuilder destination) {
        for (int decoded = 0; decoded < byteLength(); ) {
            decoded = decodeChunk(decoded);
            destination.append(chars.array(), 0, chars.limit());
        }
        return destination;
    }

    /** Decodes whole characters from an offset into {@link #chars}, and returns the offset after them. */
    private int decodeChunk(int offset) {
        int count = Math.min(CHUNK, length - offset);
        in().buffer.getBytes(start + offset, bytes.array(), 0, count);
        decoder.reset().decode(bytes.clear().limit(count), chars.clear(), offset + count == length);
        chars.flip();
        return offset + bytes.position();
    }

    @Override
    public DirectBuffer buffer() {
        return window.onto(in().buffer, start, length);
    }

    @Override
    public String toString() {
        return in().buffer.getStringWithoutLengthUtf8(start, length);
    }
}
