package dev.gyre.internal.cdr;

import java.lang.reflect.Array;
import java.nio.ByteOrder;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Moves whole Java arrays of numbers to and from a stream. */
public record BulkCopy(long arrayBase, int elementSize) {
    public static final BulkCopy BYTES = of(byte[].class);
    public static final BulkCopy SHORTS = of(short[].class);
    public static final BulkCopy INTS = of(int[].class);
    public static final BulkCopy LONGS = of(long[].class);
    public static final BulkCopy FLOATS = of(float[].class);
    public static final BulkCopy DOUBLES = of(double[].class);

    private static final boolean IS_BIG_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN);

    /** Below this length the call that copies memory takes longer than the copying. */
    private static final int SHORT_COPY = 128;

    private static BulkCopy of(Class<?> arrayClass) {
        return new BulkCopy(UnsafeApi.arrayBaseOffset(arrayClass), UnsafeApi.arrayIndexScale(arrayClass));
    }

    /** Fills an array, which must be of this kind. */
    void read(Stream in, int position, Object array) {
        in.copyTo(position, array, arrayBase, byteLength(array), swapSize(in));
    }

    /** Writes an array, which must be of this kind. */
    void write(Object array, Stream out, int position) {
        out.copyFrom(position, array, arrayBase, byteLength(array), swapSize(out));
    }

    /** Writes an array of this kind, in the machine's byte order, to native memory that is known to have room for it. */
    public void write(Object array, int count, long address) {
        copy(array, arrayBase, null, address, count * elementSize, Byte.BYTES);
    }

    /** Copies bytes, reversing each {@code swapSize} of them. The caller vouches for both places. */
    static void copy(@Nullable Object from, long source, @Nullable Object to, long target, int length, int swapSize) {
        if (swapSize != Byte.BYTES) {
            UnsafeApi.copySwapMemory(from, source, to, target, length, swapSize);
        } else if (length >= SHORT_COPY) {
            UnsafeApi.copyMemory(from, source, to, target, length);
        } else {
            copyShort(from, source, to, target, length);
        }
    }

    /** A piece for each bit of the length. A constant length leaves only the loads and stores. */
    private static void copyShort(@Nullable Object from, long source, @Nullable Object to, long target, int length) {
        int done = length & 64;
        if (done != 0) {
            copy32(from, source, to, target);
            copy32(from, source + 32, to, target + 32);
        }
        if ((length & 32) != 0) {
            copy32(from, source + done, to, target + done);
            done += 32;
        }
        if ((length & 16) != 0) {
            UnsafeApi.putLong(to, target + done, UnsafeApi.getLong(from, source + done));
            UnsafeApi.putLong(to, target + done + 8, UnsafeApi.getLong(from, source + done + 8));
            done += 16;
        }
        if ((length & 8) != 0) {
            UnsafeApi.putLong(to, target + done, UnsafeApi.getLong(from, source + done));
            done += 8;
        }
        if ((length & 4) != 0) {
            UnsafeApi.putInt(to, target + done, UnsafeApi.getInt(from, source + done));
            done += 4;
        }
        for (; done < length; done++) {
            UnsafeApi.putByte(to, target + done, UnsafeApi.getByte(from, source + done));
        }
    }

    private static void copy32(@Nullable Object from, long source, @Nullable Object to, long target) {
        UnsafeApi.putLong(to, target, UnsafeApi.getLong(from, source));
        UnsafeApi.putLong(to, target + 8, UnsafeApi.getLong(from, source + 8));
        UnsafeApi.putLong(to, target + 16, UnsafeApi.getLong(from, source + 16));
        UnsafeApi.putLong(to, target + 24, UnsafeApi.getLong(from, source + 24));
    }

    private int byteLength(Object array) {
        return Math.multiplyExact(Array.getLength(array), elementSize);
    }

    private int swapSize(Stream stream) {
        return stream.bigEndian == IS_BIG_ENDIAN ? Byte.BYTES : elementSize;
    }
}
