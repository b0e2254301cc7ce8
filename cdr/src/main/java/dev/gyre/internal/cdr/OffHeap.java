package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.UnsafeApi;

/** Little-endian numbers in native memory. Nothing is checked: {@link Memory} says what makes an address safe. */
final class OffHeap {
    static final boolean IS_LITTLE_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

    private OffHeap() {}

    static byte getByte(long address) {
        return UnsafeApi.getByte(null, address);
    }

    static short getShort(long address) {
        return little(UnsafeApi.getShort(null, address));
    }

    static int getInt(long address) {
        return little(UnsafeApi.getInt(null, address));
    }

    static long getLong(long address) {
        return little(UnsafeApi.getLong(null, address));
    }

    static void putByte(long address, byte value) {
        UnsafeApi.putByte(null, address, value);
    }

    static void putShort(long address, short value) {
        UnsafeApi.putShort(null, address, little(value));
    }

    static void putInt(long address, int value) {
        UnsafeApi.putInt(null, address, little(value));
    }

    static void putLong(long address, long value) {
        UnsafeApi.putLong(null, address, little(value));
    }

    /** Zeroes fewer than eight bytes. */
    static void zeroPadding(long address, int length) {
        if ((length & Integer.BYTES) != 0) {
            UnsafeApi.putInt(null, address, 0);
        }
        if ((length & Short.BYTES) != 0) {
            UnsafeApi.putShort(null, address + (length & Integer.BYTES), (short) 0);
        }
        if ((length & Byte.BYTES) != 0) {
            UnsafeApi.putByte(null, address + length - 1, (byte) 0);
        }
    }

    static short little(short bits) {
        return IS_LITTLE_ENDIAN ? bits : Short.reverseBytes(bits);
    }

    static int little(int bits) {
        return IS_LITTLE_ENDIAN ? bits : Integer.reverseBytes(bits);
    }

    static long little(long bits) {
        return IS_LITTLE_ENDIAN ? bits : Long.reverseBytes(bits);
    }
}
