package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.BulkCopy;
import dev.gyre.internal.cdr.Output;

/**
 * The body of a payload, as compiled code writes it. A builder appends to it. A {@link PlainCodec} passes a position from
 * call to call, and the methods that it calls return the position after what they wrote.
 */
public final class CdrOutput extends Output {
    public CdrOutput(boolean xcdr2, boolean bigEndian) {
        super(xcdr2, bigEndian);
    }

    public void putBoolean(int at, boolean value) {
        putByte(at, (byte) (value ? 1 : 0));
    }

    public void putChar(int at, char value) {
        require(value >>> Byte.SIZE == 0);
        putByte(at, (byte) value);
    }

    public void putFloat(int at, float value) {
        putInt(at, Float.floatToRawIntBits(value));
    }

    public void putDouble(int at, double value) {
        putLong(at, Double.doubleToRawLongBits(value));
    }

    /** Identifies the sample that is being built. */
    public long epoch() {
        return epoch;
    }

    public void checkEpoch(long builderEpoch) {
        if (builderEpoch != epoch) {
            throw new IllegalStateException("the builder belongs to a loan that has ended");
        }
    }

    /** Appends zeros, of which the first primitive has the size {@code alignment}, and returns their position. */
    public int appendZeros(int alignment, int length) {
        int at = claim(alignment, length);
        zero(at, length);
        return at;
    }

    /** Appends a DHEADER if the representation has them, and returns what {@link #closeDelimited} needs. */
    public int openDelimited() {
        return xcdr2 ? claim(Integer.BYTES, Integer.BYTES) : 0;
    }

    public void closeDelimited(int opened) {
        if (xcdr2) {
            patchLength(opened);
        }
    }

    /** Leaves room for a DHEADER if the representation has them. */
    public int skipDelimiter(int at) {
        return xcdr2 ? pad(at, Integer.BYTES) + Integer.BYTES : at;
    }

    /** Fills in the DHEADER of what lies between two positions. */
    public void putDelimiter(int start, int end) {
        if (xcdr2) {
            putInt(start - Integer.BYTES, end - start);
        }
    }

    /** Writes the count of a sequence. */
    public int putCount(int at, int count, int bound) {
        require(count <= bound);
        int start = pad(at, Integer.BYTES);
        putInt(start, count);
        return start + Integer.BYTES;
    }

    public int putElements(int at, boolean[] values) {
        for (int i = 0; i < values.length; i++) {
            putBoolean(at + i, values[i]);
        }
        return at + values.length;
    }

    public int putElements(int at, byte[] values) {
        return putElements(at, BulkCopy.BYTES, values, values.length);
    }

    public int putElements(int at, short[] values) {
        return putElements(at, BulkCopy.SHORTS, values, values.length);
    }

    public int putElements(int at, int[] values) {
        return putElements(at, BulkCopy.INTS, values, values.length);
    }

    public int putElements(int at, long[] values) {
        return putElements(at, BulkCopy.LONGS, values, values.length);
    }

    public int putElements(int at, float[] values) {
        return putElements(at, BulkCopy.FLOATS, values, values.length);
    }

    public int putElements(int at, double[] values) {
        return putElements(at, BulkCopy.DOUBLES, values, values.length);
    }

    private int putElements(int at, BulkCopy kind, Object values, int count) {
        if (count == 0) {
            return at;
        }
        int first = pad(at, kind.elementSize());
        kind.write(values, this, first);
        return first + count * kind.elementSize();
    }
}
