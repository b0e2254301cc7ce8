package dev.gyre.internal.cdr;

import static dev.gyre.internal.cdr.OffHeap.little;

import java.nio.ByteBuffer;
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
    static {
        // HotSpot does not inline DirectBuffer.byteBuffer() until this class loader has resolved its return type.
        Objects.requireNonNull(ByteBuffer.class);
    }

    /** Where the bytes start, or 0 unless they are off the heap. */
    long address;

    private byte @Nullable [] array;
    private int arrayOffset;

    /** What owns the memory at {@link #address}, if the garbage collector could free it. */
    @Nullable
    ByteBuffer owner;

    /** The number of bytes. */
    protected int limit;

    /** Whether there are no bytes, and stores are dropped, because a sample is only being measured. */
    boolean measuring;

    /**
     * The address of a payload for compiled code, or 0 if it is on the heap, has no room for a header, or is not within
     * the buffer. Compiled code uses the machine's byte order, so on a big-endian one it is always 0.
     */
    static long addressOf(DirectBuffer buffer, int offset, int length) {
        long room = (long) buffer.capacity() - offset - length;
        boolean isInRange = (offset | ((long) length - Encapsulation.LENGTH) | room) >= 0;
        return OffHeap.IS_LITTLE_ENDIAN && isInRange && buffer.byteArray() == null
                ? buffer.addressOffset() + offset
                : 0;
    }

    /** Binds what follows the encapsulation header of the payload at {@code offset}. */
    public final void bindBody(DirectBuffer buffer, int offset, int bodyLength) {
        Objects.checkFromIndexSize(offset, Encapsulation.LENGTH + bodyLength, buffer.capacity());
        byte[] bytes = buffer.byteArray();
        long payload = buffer.addressOffset() + offset;
        if (bytes == null) {
            bindOffHeap(buffer, payload, bodyLength);
        } else {
            bind(bytes, (int) (payload + Encapsulation.LENGTH - BufferUtil.ARRAY_BASE_OFFSET), bodyLength);
        }
    }

    /** As {@link #bindBody}, for a payload whose {@link #addressOf} is known. */
    @SuppressWarnings("ReferenceEquality")
    final void bindOffHeap(DirectBuffer buffer, long payload, int bodyLength) {
        if (owner != buffer.byteBuffer()) { // Comparing is cheaper than a store with its write barrier.
            owner = buffer.byteBuffer();
        }
        bindAddress(payload, bodyLength);
    }

    /** As {@link #bindOffHeap}, for memory that the caller keeps alive. */
    final void bindAddress(long payload, int bodyLength) {
        address = payload + Encapsulation.LENGTH;
        limit = bodyLength;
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

    public final boolean isOffHeap() {
        return address != 0;
    }

    public static IllegalStateException unbound() {
        return new IllegalStateException("the view is not bound to a sample: use it only while the sample is held");
    }

    /** Where the bytes start. It throws unless they are bound and off the heap, as those of compiled code always are. */
    protected final long base() {
        long start = address;
        if (start == 0) {
            throw unbound();
        }
        return start;
    }

    /** The address of bytes that a scan found, or 0 unless they are off the heap and within what is now bound. */
    final long tryAddress(int at, int length) {
        long start = address;
        return start != 0 && at <= limit - length ? start + at : 0;
    }

    final byte getByte(int at) {
        long start = address;
        return start != 0 ? OffHeap.getByte(start + check(at, Byte.BYTES)) : (byte) getFromArray(at, Byte.BYTES);
    }

    final short getShort(int at) {
        long start = address;
        return start != 0 ? OffHeap.getShort(start + check(at, Short.BYTES)) : (short) getFromArray(at, Short.BYTES);
    }

    final int getInt(int at) {
        long start = address;
        return start != 0 ? OffHeap.getInt(start + check(at, Integer.BYTES)) : (int) getFromArray(at, Integer.BYTES);
    }

    final long getLong(int at) {
        long start = address;
        return start != 0 ? OffHeap.getLong(start + check(at, Long.BYTES)) : getFromArray(at, Long.BYTES);
    }

    final void putByte(int at, byte value) {
        long start = address;
        if (start != 0) {
            OffHeap.putByte(start + check(at, Byte.BYTES), value);
        } else {
            putInArray(at, Byte.BYTES, value);
        }
    }

    final void putShort(int at, short value) {
        long start = address;
        if (start != 0) {
            OffHeap.putShort(start + check(at, Short.BYTES), value);
        } else {
            putInArray(at, Short.BYTES, value);
        }
    }

    final void putInt(int at, int value) {
        long start = address;
        if (start != 0) {
            OffHeap.putInt(start + check(at, Integer.BYTES), value);
        } else {
            putInArray(at, Integer.BYTES, value);
        }
    }

    final void putLong(int at, long value) {
        long start = address;
        if (start != 0) {
            OffHeap.putLong(start + check(at, Long.BYTES), value);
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
            UnsafeApi.putInt(base, BufferUtil.ARRAY_BASE_OFFSET + index, bytes);
        }
    }

    final void zero(int at, int length) {
        long start = address;
        if (start != 0 && length < Long.BYTES) {
            OffHeap.zeroPadding(offsetOf(start, null, at, length), length);
        } else if (!measuring) {
            byte[] base = baseOf(start);
            UnsafeApi.setMemory(base, offsetOf(start, base, at, length), length, (byte) 0);
        }
    }

    /** Copies bytes out, reversing each {@code swapSize} of them. The caller vouches for the destination. */
    final void copyTo(int at, Object to, long toOffset, int length, int swapSize) {
        long start = address;
        byte[] base = baseOf(start);
        BulkCopy.copy(base, offsetOf(start, base, at, length), to, toOffset, length, swapSize);
    }

    /** Copies bytes in, reversing each {@code swapSize} of them. The caller vouches for the source. */
    final void copyFrom(int at, @Nullable Object from, long fromOffset, int length, int swapSize) {
        long start = address;
        if (start != 0 || !measuring) {
            byte[] base = baseOf(start);
            BulkCopy.copy(from, fromOffset, base, offsetOf(start, base, at, length), length, swapSize);
        }
    }

    final void copyFrom(int at, Memory from, int fromAt, int length) {
        long start = from.address;
        byte[] base = from.baseOf(start);
        copyFrom(at, base, from.offsetOf(start, base, fromAt, length), length, Byte.BYTES);
    }

    /** Points a window at some of the bytes. */
    final void showIn(Lease.Window window, int at, int length) {
        long start = address;
        if (start != 0) {
            window.showOffHeap(owner, offsetOf(start, null, at, length), length);
        } else {
            byte[] base = array();
            window.showArray(base, (int) (offsetOf(0, base, at, length) - BufferUtil.ARRAY_BASE_OFFSET), length);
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
                : BufferUtil.ARRAY_BASE_OFFSET + Objects.checkFromIndexSize(arrayOffset + at, length, base.length);
    }

    private byte[] array() {
        byte[] bytes = array;
        if (bytes == null) {
            throw unbound();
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
}
