package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Stream;

/** The body of a little-endian payload, as compiled views scan and read it. */
public final class CdrInput extends Stream {
    public boolean getBoolean(int at) {
        return getByte(at) != 0;
    }

    public char getChar(int at) {
        return (char) Byte.toUnsignedInt(getByte(at));
    }

    public float getFloat(int at) {
        return Float.intBitsToFloat(getInt(at));
    }

    public double getDouble(int at) {
        return Double.longBitsToDouble(getLong(at));
    }

    /** The number of an enum that takes {@code size} bytes. */
    public int getEnum(int at, int size) {
        return switch (size) {
            case Byte.BYTES -> Byte.toUnsignedInt(getByte(at));
            case Short.BYTES -> Short.toUnsignedInt(getShort(at));
            default -> getInt(at);
        };
    }

    public boolean hasLiteral(int at, Schema enumeration) {
        Scalar scalar = (Scalar) enumeration;
        return scalar.hasLiteral(getEnum(at, scalar.size()));
    }

    /** Where {@code length} bytes start whose first primitive has the size {@code alignment}; -1 if they do not fit. */
    public int block(int position, int end, int alignment, int length) {
        int at = position + (-position & alignmentMask(alignment));
        return end - at >= length ? at : -1;
    }

    /** Where the members of an appendable struct must end, or -1 if its DHEADER does not fit. */
    public int delimitedEnd(int position, int end) {
        if (!xcdr2) {
            return end;
        }
        int first = afterDelimiter(position);
        int length = length(first - Integer.BYTES, end);
        return length < 0 ? -1 : first + length;
    }

    /** Where the members of an appendable struct begin. */
    public int afterDelimiter(int position) {
        return xcdr2 ? position + (-position & (Integer.BYTES - 1)) + Integer.BYTES : position;
    }

    /** Where an appendable struct ends, once any members that a later version added are skipped. */
    public int endDelimited(int membersEnd, int delimitedEnd) {
        if (!xcdr2) {
            return membersEnd;
        }
        noteEnd(membersEnd, delimitedEnd);
        return delimitedEnd;
    }

    /** Returns a part of a view, or throws if the view is not bound. */
    public <P> P checked(P part) {
        checkBound();
        return part;
    }
}
