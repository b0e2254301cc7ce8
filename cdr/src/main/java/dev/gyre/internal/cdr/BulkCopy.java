package dev.gyre.internal.cdr;

import java.lang.reflect.Array;
import java.nio.ByteOrder;
import org.agrona.UnsafeApi;

/** Moves whole Java arrays of numbers to and from a stream. */
public record BulkCopy(long arrayBase, int elementSize) {
    public static final BulkCopy BYTES = of(byte[].class);
    public static final BulkCopy SHORTS = of(short[].class);
    public static final BulkCopy INTS = of(int[].class);
    public static final BulkCopy LONGS = of(long[].class);
    public static final BulkCopy FLOATS = of(float[].class);
    public static final BulkCopy DOUBLES = of(double[].class);

    private static final boolean IS_BIG_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN);

    private static BulkCopy of(Class<?> arrayClass) {
        return new BulkCopy(UnsafeApi.arrayBaseOffset(arrayClass), UnsafeApi.arrayIndexScale(arrayClass));
    }

    /** Fills an array, which must be of this kind. */
    void read(Stream in, int position, Object array) {
        in.copyTo(position, array, arrayBase, byteLength(array), swapSize(in));
    }

    /** Writes an array, which must be of this kind. */
    public void write(Object array, Stream out, int position) {
        out.copyFrom(position, array, arrayBase, byteLength(array), swapSize(out));
    }

    private int byteLength(Object array) {
        return Math.multiplyExact(Array.getLength(array), elementSize);
    }

    private int swapSize(Stream stream) {
        return stream.bigEndian == IS_BIG_ENDIAN ? Byte.BYTES : elementSize;
    }
}
