package dev.gyre.internal.cdr;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a coder is bound to, as little-endian numbers at checked positions.
 *
 * <p>Unlike an {@code UnsafeBuffer}, it may be used by one thread while another rebinds it. Each access reads
 * {@link #address} or {@link #array} once, and needs no other field to agree with it: a position in an array is checked
 * against that array, and one off the heap is less than 2 GiB past an address that was once bound. The engine keeps that
 * much mapped.
 */
public class Memory {
    private static final boolean IS_LITTLE_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

    /** Up to this length a few stores are quicker than the call that fills memory. */
    private static final int SHORT_FILL = 128;

    /** Where the bytes start, or 0 unless they are off the heap. */
    private long address;

    private byte @Nullable [] array;
    private int arrayOffset;

    /** What owns the memory at {@link #address}, if the garbage collector could free it. */
    private @Nullable ByteBuffer owner;

    /** The number of bytes. */
    protected int limit;

    /** Whether there are no bytes, and stores are dropped, because a sample is only being measured. */
    boolean measuring;

    /** Binds what follows the encapsulation header of the payload at {@code offset}. */
    public final void bindBody(DirectBuffer buffer, int offset, int bodyLength) {
        Objects.checkFromIndexSize(offset, Encapsulation.LENGTH + bodyLength, buffer.capacity());
        byte[] bytes = buffer.byteArray();
        long start = buffer.addressOffset() + offset + Encapsulation.LENGTH;
        if (bytes != null) {
            bind(bytes, (int) (start - BufferUtil.ARRAY_BASE_OFFSET), bodyLength);
            return;
        }
        keep(buffer.byteBuffer());
        address = start;
        limit = bodyLength;
    }

    @SuppressWarnings("ReferenceEquality")
    private void keep(@Nullable ByteBuffer buffer) {
        if (owner != buffer || array != null) { // Comparing is cheaper than a store with its write barrier.
            owner = buffer;
            array = null;
        }
    }

    final void bind(byte[] bytes, int offset, int length) {
        address = 0;
        array = bytes;
        arrayOffset = offset;
        limit = length;
    }

    public final void unbind() {
        address = 0;
        if (array != null) {
            array = null;
        }
    }

    public final boolean isBound() {
        return address != 0 || array != null;
    }

    protected final void checkBound() {
        if (!isBound()) {
            throw Lease.ended();
        }
    }

    public final byte getByte(int at) {
        long start = address;
        return start != 0 ? UnsafeApi.getByte(start + check(at, Byte.BYTES)) : (byte) getFromArray(at, Byte.BYTES);
    }

    public final short getShort(int at) {
        long start = address;
        return start != 0
                ? little(UnsafeApi.getShort(start + check(at, Short.BYTES)))
                : (short) getFromArray(at, Short.BYTES);
    }

    public final int getInt(int at) {
        long start = address;
        return start != 0
                ? little(UnsafeApi.getInt(start + check(at, Integer.BYTES)))
                : (int) getFromArray(at, Integer.BYTES);
    }

    public final long getLong(int at) {
        long start = address;
        return start != 0 ? little(UnsafeApi.getLong(start + check(at, Long.BYTES))) : getFromArray(at, Long.BYTES);
    }

    public final void putByte(int at, byte value) {
        long start = address;
        if (start != 0) {
            UnsafeApi.putByte(start + check(at, Byte.BYTES), value);
        } else {
            putInArray(at, Byte.BYTES, value);
        }
    }

    public final void putShort(int at, short value) {
        long start = address;
        if (start != 0) {
            UnsafeApi.putShort(start + check(at, Short.BYTES), little(value));
        } else {
            putInArray(at, Short.BYTES, value);
        }
    }

    public final void putInt(int at, int value) {
        long start = address;
        if (start != 0) {
            UnsafeApi.putInt(start + check(at, Integer.BYTES), little(value));
        } else {
            putInArray(at, Integer.BYTES, value);
        }
    }

    public final void putLong(int at, long value) {
        long start = address;
        if (start != 0) {
            UnsafeApi.putLong(start + check(at, Long.BYTES), little(value));
        } else {
            putInArray(at, Long.BYTES, value);
        }
    }

    /** Writes the header before a body that {@link #bindBody} bound. */
    final void putHeader(int header) {
        long start = address;
        int bytes = little(Integer.reverseBytes(header));
        if (start != 0) {
            UnsafeApi.putInt(start - Encapsulation.LENGTH, bytes);
        } else {
            byte[] base = array();
            int index = Objects.checkFromIndexSize(arrayOffset - Encapsulation.LENGTH, Integer.BYTES, base.length);
            UnsafeApi.putInt(base, (long) BufferUtil.ARRAY_BASE_OFFSET + index, bytes);
        }
    }

    /** Zeroes bytes. The compiler reduces a short, constant length to its stores. */
    public final void zero(int at, int length) {
        if (length > SHORT_FILL) {
            fill(at, length);
            return;
        }
        for (int i = 0; i < length / Long.BYTES; i++) {
            putLong(at + i * Long.BYTES, 0);
        }
        zeroPadding(at + (length & -Long.BYTES), length % Long.BYTES);
    }

    /** Zeroes fewer than eight bytes. */
    final void zeroPadding(int at, int length) {
        if ((length & Integer.BYTES) != 0) {
            putInt(at, 0);
        }
        if ((length & Short.BYTES) != 0) {
            putShort(at + (length & Integer.BYTES), (short) 0);
        }
        if ((length & Byte.BYTES) != 0) {
            putByte(at + length - 1, (byte) 0);
        }
    }

    private void fill(int at, int length) {
        if (!measuring) {
            long start = address;
            byte[] base = baseOf(start);
            UnsafeApi.setMemory(base, offsetOf(start, base, at, length), length, (byte) 0);
        }
    }

    /** Copies bytes out, reversing each {@code swapSize} of them. The caller vouches for the destination. */
    final void copyTo(int at, Object to, long toOffset, int length, int swapSize) {
        long start = address;
        byte[] base = baseOf(start);
        copy(base, offsetOf(start, base, at, length), to, toOffset, length, swapSize);
    }

    /** Copies bytes in, reversing each {@code swapSize} of them. The caller vouches for the source. */
    final void copyFrom(int at, @Nullable Object from, long fromOffset, int length, int swapSize) {
        long start = address;
        if (start != 0 || !measuring) {
            byte[] base = baseOf(start);
            copy(from, fromOffset, base, offsetOf(start, base, at, length), length, swapSize);
        }
    }

    final void copyFrom(int at, Memory from, int fromAt, int length) {
        long start = from.address;
        byte[] base = from.baseOf(start);
        copyFrom(at, base, from.offsetOf(start, base, fromAt, length), length, Byte.BYTES);
    }

    private static void copy(
            @Nullable Object from, long fromOffset, @Nullable Object to, long toOffset, int length, int swapSize) {
        if (swapSize == Byte.BYTES) {
            UnsafeApi.copyMemory(from, fromOffset, to, toOffset, length);
        } else {
            UnsafeApi.copySwapMemory(from, fromOffset, to, toOffset, length, swapSize);
        }
    }

    /** Points a window at some of the bytes. */
    final void showIn(Lease.Window window, int at, int length) {
        long start = address;
        byte[] base = baseOf(start);
        long offset = offsetOf(start, base, at, length);
        if (base == null) {
            window.showOffHeap(owner, offset, length);
        } else {
            window.showArray(base, (int) (offset - BufferUtil.ARRAY_BASE_OFFSET), length);
        }
    }

    private int check(int at, int size) {
        return Objects.checkIndex(at, limit - (size - 1));
    }

    private byte @Nullable [] baseOf(long start) {
        return start != 0 ? null : array();
    }

    private long offsetOf(long start, byte @Nullable [] base, int at, int length) {
        Objects.checkFromIndexSize(at, length, limit);
        return base == null
                ? start + at
                : (long) BufferUtil.ARRAY_BASE_OFFSET
                        + Objects.checkFromIndexSize(arrayOffset + at, length, base.length);
    }

    private byte[] array() {
        byte[] bytes = array;
        if (bytes == null) {
            throw Lease.ended();
        }
        return bytes;
    }

    private long getFromArray(int at, int size) {
        byte[] base = array();
        long offset = offsetOf(0, base, at, size);
        return switch (size) {
            case Byte.BYTES -> UnsafeApi.getByte(base, offset);
            case Short.BYTES -> little(UnsafeApi.getShort(base, offset));
            case Integer.BYTES -> little(UnsafeApi.getInt(base, offset));
            default -> little(UnsafeApi.getLong(base, offset));
        };
    }

    private void putInArray(int at, int size, long bits) {
        if (measuring) {
            return;
        }
        byte[] base = array();
        long offset = offsetOf(0, base, at, size);
        switch (size) {
            case Byte.BYTES -> UnsafeApi.putByte(base, offset, (byte) bits);
            case Short.BYTES -> UnsafeApi.putShort(base, offset, little((short) bits));
            case Integer.BYTES -> UnsafeApi.putInt(base, offset, little((int) bits));
            default -> UnsafeApi.putLong(base, offset, little(bits));
        }
    }

    private static short little(short bits) {
        return IS_LITTLE_ENDIAN ? bits : Short.reverseBytes(bits);
    }

    private static int little(int bits) {
        return IS_LITTLE_ENDIAN ? bits : Integer.reverseBytes(bits);
    }

    private static long little(long bits) {
        return IS_LITTLE_ENDIAN ? bits : Long.reverseBytes(bits);
    }
}
