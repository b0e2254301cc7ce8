package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a wide string, which has no terminator. XCDR2 has a length in bytes and then UTF-16. XCDR1, as ROS 2 and Fast
 * CDR 1 write it, has a count of units and then four bytes for each. {@link Deviation} has the other forms.
 */
public final class WideTextReader extends Reader {
    private final int bound;
    private Lease.@Nullable Window window;
    private int start;
    private int units;
    private int unitSize = Character.BYTES;

    WideTextReader(Shape.Text shape, Lease lease) {
        super(lease);
        this.bound = shape.bound();
    }

    /** That of what Gyre writes. */
    static int unitSize(Stream stream) {
        return stream.xcdr2 ? Character.BYTES : Integer.BYTES;
    }

    public int unitSize() {
        lease.check();
        return unitSize;
    }

    /** The units where they lie. */
    public DirectBuffer buffer() {
        if (window == null) {
            window = lease.newWindow();
        }
        return window.onto(in(), start, units * unitSize());
    }

    public ByteOrder order() {
        return in().order();
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        int at = in.align(position, Integer.BYTES);
        int length = in.length(at, limit);
        start = at + Integer.BYTES;
        boolean countsUnits = Deviation.UTF16_COUNTS_UNITS.isIn(in.dialect);
        boolean countsBytes = !countsUnits && (in.xcdr2 || Deviation.UTF16_COUNTS_BYTES.isIn(in.dialect));
        unitSize = countsUnits || countsBytes ? Character.BYTES : Integer.BYTES;
        units = countsBytes ? length / Character.BYTES : length;
        if (length < 0 || units > (limit - start) / unitSize) {
            return in.refuse(this, Flaw.CUT_SHORT);
        }
        if (units > bound && !in.excusesExcess(trims)) {
            return in.refuse(this, Flaw.OVER_BOUND);
        }
        boolean isOwnForm = !countsUnits && countsBytes == in.xcdr2;
        boolean isText =
                !(countsBytes && length % Character.BYTES != 0) && (isOwnForm ? hasCodePoints(in) : hasNoNul(in));
        int end = start + units * unitSize;
        if (units > bound) {
            units = Character.isHighSurrogate((char) unit(in, bound - 1)) ? bound - 1 : bound;
        }
        return isText ? end : in.refuse(this, Flaw.NOT_TEXT);
    }

    /** A C++ peer's four-byte wchar_t may hold a whole code point, but two units of UTF-16 seldom make one. */
    private boolean hasCodePoints(Stream in) {
        for (int i = 0; unitSize == Integer.BYTES && i < units; i++) {
            if (!Character.isValidCodePoint(unit(in, i))) {
                return false;
            }
        }
        return true;
    }

    /** The writers of the other forms end a string at its first NUL, so one within it shows a wrong reading. */
    private boolean hasNoNul(Stream in) {
        for (int i = 0; i < units; i++) {
            if (unit(in, i) == 0) {
                return false;
            }
        }
        return true;
    }

    private int unit(Stream in, int index) {
        int bits = (int) in.load(start + index * unitSize, unitSize);
        return unitSize == Character.BYTES ? (char) bits : bits;
    }

    @Override
    boolean hasValueOf(Reader other) {
        WideTextReader text = (WideTextReader) other;
        boolean isEqual = units == text.units;
        for (int i = 0; isEqual && i < units; i++) {
            isEqual = unit(in(), i) == text.unit(text.in(), i);
        }
        return isEqual;
    }

    @Override
    public String asWideString() {
        return appendTo(new StringBuilder(units)).toString();
    }

    StringBuilder appendTo(StringBuilder text) {
        Stream in = in();
        for (int i = 0; i < units; i++) {
            text.appendCodePoint(unit(in, i));
        }
        return text;
    }
}
