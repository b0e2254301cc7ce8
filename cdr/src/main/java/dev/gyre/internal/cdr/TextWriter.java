package dev.gyre.internal.cdr;

import dev.gyre.cdr.TextView;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a string or a wide string, as {@link TextReader} and {@link WideTextReader} describe them. */
final class TextWriter extends Writer {
    private final Shape.Text shape;
    private final String defaultText;

    /** The length of the longest string that may be written a byte for each character. */
    private final int maxAscii;

    private @Nullable StringBuilder copied;
    private int start;

    TextWriter(Place place, Shape.Text shape) {
        super(place);
        this.shape = shape;
        this.maxAscii = shape.wide() || out.bigEndian ? -1 : shape.bound();
        this.defaultText =
                place.defaults().isEmpty() ? "" : (String) place.defaults().getFirst();
    }

    @Override
    void onOpen() {
        start = out.position;
    }

    @Override
    void onClose() {
        if (out.position == start) {
            putText(defaultText);
        }
    }

    @Override
    public void putText(CharSequence text) {
        checkOpen();
        write(text);
    }

    /** Writes a whole string at the end of the output, without being opened or closed. */
    void append(CharSequence text) {
        start = out.position;
        write(text);
    }

    private void write(CharSequence text) {
        int end = text instanceof String string && string.length() <= maxAscii
                ? out.tryPutAscii(start, string)
                : Output.NOWHERE;
        if (end != Output.NOWHERE) {
            out.position = end;
        } else if (shape.wide()) {
            putWide(text);
        } else {
            putUtf8(text);
        }
    }

    private void putUtf8(CharSequence text) {
        int length = Utf8.length(text);
        int at = claimTerminated(length);
        if (!out.measuring) {
            Utf8.encode(text, out, at);
        }
    }

    @Override
    public void putText(TextView text) {
        checkOpen();
        int length = text.byteLength();
        if (text instanceof TextReader reader) {
            reader.copyTo(out, claimTerminated(length), length);
            return;
        }
        DirectBuffer bytes = text.buffer();
        int at = claimTerminated(length);
        for (int i = 0; i < length; i++) {
            out.putByte(at + i, bytes.getByte(i));
        }
    }

    @Override
    void copy(Reader value) {
        if (value instanceof WideTextReader wide) {
            copied = copied == null ? new StringBuilder() : copied;
            copied.setLength(0);
            putText(wide.appendTo(copied));
        } else {
            putText((TextReader) value);
        }
    }

    /** Writes all but the string's bytes, and returns their position. */
    private int claimTerminated(int length) {
        rewind(length, "bytes");
        int at = out.claim(Integer.BYTES, Integer.BYTES + length + 1L);
        out.store(at, Integer.BYTES, length + 1L);
        out.store(at + Integer.BYTES + length, Byte.BYTES, 0);
        return at + Integer.BYTES;
    }

    private void putWide(CharSequence text) {
        rewind(text.length(), "UTF-16 units");
        int size = WideTextReader.unitSize(out);
        out.put(Integer.BYTES, out.xcdr2 ? (long) text.length() * size : text.length());
        for (int i = 0; i < text.length(); i++) {
            out.put(size, text.charAt(i));
        }
    }

    private void rewind(int length, String units) {
        if (length > shape.bound()) {
            throw invalid("holds at most " + shape.bound() + " " + units + ", not " + length);
        }
        out.position = start;
    }
}
