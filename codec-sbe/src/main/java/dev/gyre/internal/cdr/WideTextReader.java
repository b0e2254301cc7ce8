package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;

/**
 * Reads a wide string, which has no terminator. XCDR2 has a length in bytes and then UTF-16. XCDR1, as Fast DDS and
 * ROS 2 write it, has a count of units and then four bytes for each.
 */
public final class WideTextReader extends Reader {
    private final int bound;
    private final Lease.Window window;
    private int start;
    private int units;

    WideTextReader(Shape.Text shape, Lease lease) {
        super(lease);
        this.bound = shape.bound();
        this.window = lease.new Window();
    }

    static int unitSize(Stream stream) {
        return stream.xcdr2 ? Character.BYTES : Integer.BYTES;
    }

    public int unitSize() {
        return unitSize(in());
    }

    /** The units where they lie. */
    public DirectBuffer buffer() {
        return window.onto(in().buffer, start, units * unitSize());
    }

    public ByteOrder order() {
        return in().order;
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        int at = in.align(position, Integer.BYTES);
        int length = in.length(at, limit);
        start = at + Integer.BYTES;
        if (length < 0 || (in.xcdr2 ? length % Character.BYTES != 0 : length > (limit - start) / Integer.BYTES)) {
            return MALFORMED;
        }
        units = in.xcdr2 ? length / Character.BYTES : length;
        return units <= bound ? start + units * unitSize(in) : MALFORMED;
    }

    @Override
    public String asWideString() {
        return appendTo(new StringBuilder(units)).toString();
    }

    StringBuilder appendTo(StringBuilder text) {
        Stream in = in();
        int size = unitSize(in);
        for (int i = 0; i < units; i++) {
            int unit = (int) in.load(start + i * size, size);
            if (in.xcdr2) {
                text.append((char) unit);
            } else { // A C++ peer's wchar_t may hold a whole code point.
                text.appendCodePoint(Character.isValidCodePoint(unit) ? unit : 0xfffd);
            }
        }
        return text;
    }
}
