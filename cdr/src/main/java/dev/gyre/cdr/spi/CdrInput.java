package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Stream;
import org.agrona.UnsafeApi;

/** The body of a little-endian payload off the heap, as compiled views scan and read it. */
public final class CdrInput extends Stream {
    public boolean readBoolean(long at) {
        return readByte(at) != 0;
    }

    public char readChar(long at) {
        return (char) Byte.toUnsignedInt(readByte(at));
    }

    public byte readByte(long at) {
        return UnsafeApi.getByte(null, addressOf(at, Byte.BYTES));
    }

    public short readShort(long at) {
        return UnsafeApi.getShort(null, addressOf(at, Short.BYTES));
    }

    public int readInt(long at) {
        return UnsafeApi.getInt(null, addressOf(at, Integer.BYTES));
    }

    public long readLong(long at) {
        return UnsafeApi.getLong(null, addressOf(at, Long.BYTES));
    }

    public float readFloat(long at) {
        return UnsafeApi.getFloat(null, addressOf(at, Float.BYTES));
    }

    public double readDouble(long at) {
        return UnsafeApi.getDouble(null, addressOf(at, Double.BYTES));
    }

    /** The number of an enum that takes {@code size} bytes. */
    public int readEnum(long at, int size) {
        return switch (size) {
            case Byte.BYTES -> Byte.toUnsignedInt(readByte(at));
            case Short.BYTES -> Short.toUnsignedInt(readShort(at));
            default -> readInt(at);
        };
    }

    /** A position that a scan found is never negative. One that lies past the end is that of an earlier sample's element. */
    private long addressOf(long at, int size) {
        long start = base();
        if (at > limit - size) {
            throw new IllegalStateException("the view belongs to an earlier sample");
        }
        return start + at;
    }

    public boolean hasLiteral(long at, Schema enumeration) {
        Scalar scalar = (Scalar) enumeration;
        return scalar.hasLiteral(readEnum(at, scalar.size()));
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
        int length = end - first < 0 ? -1 : readInt(first - Integer.BYTES);
        return length < 0 || length > end - first ? -1 : first + length;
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
        long unused = base();
        return part;
    }
}
