package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.BulkCopy;
import dev.gyre.internal.cdr.Output;
import dev.gyre.internal.cdr.Utf8;
import org.agrona.UnsafeApi;

/**
 * The body of a payload off the heap, as compiled code writes it. A builder appends to it. A {@link PlainCodec} passes a
 * position from call to call. Either first reserves bytes, which checks that they fit, and then fills them by the
 * {@code write} methods, which do not check again.
 */
public final class CdrOutput extends Output {
    public CdrOutput(boolean xcdr2, boolean bigEndian) {
        super(xcdr2, bigEndian);
    }

    public void writeBoolean(long at, boolean value) {
        writeByte(at, (byte) (value ? 1 : 0));
    }

    public void writeWchar(long at, char value) {
        writeShort(at, (short) value);
    }

    public void writeChar(long at, char value) {
        require(value >>> Byte.SIZE == 0);
        writeByte(at, (byte) value);
    }

    public void writeByte(long at, byte value) {
        UnsafeApi.putByte(null, base() + at, value);
    }

    public void writeShort(long at, short value) {
        UnsafeApi.putShort(null, base() + at, value);
    }

    public void writeInt(long at, int value) {
        UnsafeApi.putInt(null, base() + at, value);
    }

    public void writeLong(long at, long value) {
        UnsafeApi.putLong(null, base() + at, value);
    }

    public void writeFloat(long at, float value) {
        UnsafeApi.putFloat(null, base() + at, value);
    }

    public void writeDouble(long at, double value) {
        UnsafeApi.putDouble(null, base() + at, value);
    }

    /** HotSpot reduces a constant length to its stores. */
    public void writeZeros(long at, int length) {
        long start = base() + at;
        int done = 0;
        for (; done <= length - Long.BYTES; done += Long.BYTES) {
            UnsafeApi.putLong(null, start + done, 0);
        }
        if (done <= length - Integer.BYTES) {
            UnsafeApi.putInt(null, start + done, 0);
            done += Integer.BYTES;
        }
        for (; done < length; done++) {
            UnsafeApi.putByte(null, start + done, (byte) 0);
        }
    }

    /** {@code count} is the array's length, passed apart so that it can be a constant. */
    public void writeElements(long at, boolean[] values, int count) {
        for (int i = 0; i < count; i++) {
            writeBoolean(at + i, values[i]);
        }
    }

    public void writeElements(long at, byte[] values, int count) {
        BulkCopy.BYTES.write(values, count, base() + at);
    }

    public void writeElements(long at, short[] values, int count) {
        BulkCopy.SHORTS.write(values, count, base() + at);
    }

    public void writeElements(long at, int[] values, int count) {
        BulkCopy.INTS.write(values, count, base() + at);
    }

    public void writeElements(long at, long[] values, int count) {
        BulkCopy.LONGS.write(values, count, base() + at);
    }

    public void writeElements(long at, float[] values, int count) {
        BulkCopy.FLOATS.write(values, count, base() + at);
    }

    public void writeElements(long at, double[] values, int count) {
        BulkCopy.DOUBLES.write(values, count, base() + at);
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

    /** Appends a DHEADER if the representation has them, and returns what {@link #closeDelimited} needs. */
    public int openDelimited() {
        return xcdr2 ? append(Integer.BYTES, Integer.BYTES) + Integer.BYTES : 0;
    }

    public void closeDelimited(int start) {
        writeDelimiter(start, position);
    }

    /** Zeroes the padding before bytes whose first primitive has the size {@code alignment}, and returns their start. */
    public int reserve(int at, int alignment, long length) {
        int start = at + (-at & alignmentMask(alignment));
        require(length <= limit - start);
        zeroPadding(at, alignment);
        return start;
    }

    /** Reserves a collection's primitives. Without any there is no padding. */
    public int reserveElements(int at, int size, int count) {
        return count == 0 ? at : reserve(at, size, (long) count * size);
    }

    /** Reserves a DHEADER if the representation has them, and returns its end. */
    public int skipDelimiter(int at) {
        return xcdr2 ? reserve(at, Integer.BYTES, Integer.BYTES) + Integer.BYTES : at;
    }

    /** Fills in the DHEADER of what lies between two positions. */
    public void writeDelimiter(int start, int end) {
        if (xcdr2) {
            writeInt(start - Integer.BYTES, end - start);
        }
    }

    /** Reserves and writes the count of a sequence, and returns its end. */
    public int putCount(int at, int count, int bound) {
        require(count <= bound);
        int start = reserve(at, Integer.BYTES, Integer.BYTES);
        writeInt(start, count);
        return start + Integer.BYTES;
    }

    /** Reserves and writes a string, and returns its end. */
    public int putText(int at, String text, int bound) {
        int end = text.length() <= bound ? tryPutAscii(at, text) : -1;
        return end >= 0 ? end : putUnicode(at, text, bound);
    }

    private int putUnicode(int at, String text, int bound) {
        int length = Utf8.length(text);
        require(length <= bound);
        int start = reserve(at, Integer.BYTES, Integer.BYTES + length + 1L) + Integer.BYTES;
        writeInt(start - Integer.BYTES, length + 1);
        putUtf8(start, text, length);
        return start + length + 1;
    }

    /** Refuses a plain object. The interpreter is then asked to say why. */
    public void require(boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException("the sample is not a value of its type, or does not fit");
        }
    }
}
