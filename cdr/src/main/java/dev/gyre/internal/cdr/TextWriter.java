package dev.gyre.internal.cdr;

import dev.gyre.cdr.TextView;
import org.agrona.DirectBuffer;

/** Writes a string or a wide string, as {@link TextReader} and {@link WideTextReader} describe them. */
final class TextWriter extends Writer {
    private final Shape.Text shape;
    private final String defaultText;
    private final StringBuilder copied = new StringBuilder(0);
    private int start;

    TextWriter(Place place, Shape.Text shape) {
        super(place);
        this.shape = shape;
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
        if (shape.wide()) {
            putWide(text);
            return;
        }
        int length = Utf8.length(text);
        int at = claimTerminated(length);
        if (!out.measuring) {
            Utf8.encode(text, length, out.buffer, at);
        }
    }

    @Override
    public void putText(TextView text) {
        DirectBuffer bytes = text.buffer();
        int at = claimTerminated(bytes.capacity());
        if (!out.measuring) {
            out.buffer.putBytes(at, bytes, 0, bytes.capacity());
        }
    }

    @Override
    void copy(Reader value) {
        if (value instanceof WideTextReader wide) {
            copied.setLength(0);
            putWide(wide.appendTo(copied));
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
        checkOpen();
        if (length > shape.bound()) {
            throw invalid("holds at most " + shape.bound() + " " + units + ", not " + length);
        }
        out.position = start;
    }
}
