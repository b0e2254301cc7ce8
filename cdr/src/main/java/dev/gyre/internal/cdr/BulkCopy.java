package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Moves whole Java arrays of numbers to and from a stream, which Agrona's buffers do only for bytes. */
record BulkCopy(long arrayBase, int elementSize) {
    static final BulkCopy BYTES = of(byte[].class);
    static final BulkCopy SHORTS = of(short[].class);
    static final BulkCopy INTS = of(int[].class);
    static final BulkCopy LONGS = of(long[].class);
    static final BulkCopy FLOATS = of(float[].class);
    static final BulkCopy DOUBLES = of(double[].class);

    private static BulkCopy of(Class<?> arrayClass) {
        return new BulkCopy(UnsafeApi.arrayBaseOffset(arrayClass), UnsafeApi.arrayIndexScale(arrayClass));
    }

    /** Fills an array, which must be of this kind and have {@code count} elements. */
    void read(Stream in, int position, Object array, int count) {
        copy(in, in.buffer.byteArray(), address(in, position, count), array, arrayBase, count);
    }

    /** Writes an array, which must be of this kind and have {@code count} elements. */
    void write(Object array, int count, Stream out, int position) {
        copy(out, array, arrayBase, out.buffer.byteArray(), address(out, position, count), count);
    }

    private long address(Stream stream, int position, int count) {
        stream.buffer.boundsCheck(position, Math.multiplyExact(count, elementSize));
        return stream.buffer.addressOffset() + position;
    }

    private void copy(
            Stream stream, @Nullable Object from, long fromOffset, @Nullable Object to, long toOffset, int count) {
        long length = (long) count * elementSize;
        if (elementSize == Byte.BYTES || stream.order.equals(ByteOrder.nativeOrder())) {
            UnsafeApi.copyMemory(from, fromOffset, to, toOffset, length);
        } else {
            UnsafeApi.copySwapMemory(from, fromOffset, to, toOffset, length, elementSize);
        }
    }
}
