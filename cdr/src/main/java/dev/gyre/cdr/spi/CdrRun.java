package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Scalar;
import org.agrona.UnsafeApi;

/**
 * Where a run of members lies in the present payload. Their offsets in it are constant, so the views of the structs and
 * arrays among them share this one object, and a scan moves them all with one store. Its reads share one bounds check.
 */
public final class CdrRun {
    private final CdrInput in;
    private final int length;
    private int position;

    public CdrRun(CdrInput in, int length) {
        this.in = in;
        this.length = length;
    }

    /** Moves the run to where {@link CdrInput#block} found it. */
    public void moveTo(int at) {
        if (position != at) position = at;
    }

    public int position() {
        return position;
    }

    public boolean readBoolean(long offset) {
        return readByte(offset) != 0;
    }

    public char readChar(long offset) {
        return (char) Byte.toUnsignedInt(readByte(offset));
    }

    public byte readByte(long offset) {
        return UnsafeApi.getByte(null, in.addressOf(position, length) + offset);
    }

    public short readShort(long offset) {
        return UnsafeApi.getShort(null, in.addressOf(position, length) + offset);
    }

    public int readInt(long offset) {
        return UnsafeApi.getInt(null, in.addressOf(position, length) + offset);
    }

    public long readLong(long offset) {
        return UnsafeApi.getLong(null, in.addressOf(position, length) + offset);
    }

    public float readFloat(long offset) {
        return UnsafeApi.getFloat(null, in.addressOf(position, length) + offset);
    }

    public double readDouble(long offset) {
        return UnsafeApi.getDouble(null, in.addressOf(position, length) + offset);
    }

    /** The number of an enum that takes {@code size} bytes. */
    public int readEnum(long offset, int size) {
        return switch (size) {
            case Byte.BYTES -> Byte.toUnsignedInt(readByte(offset));
            case Short.BYTES -> Short.toUnsignedInt(readShort(offset));
            default -> readInt(offset);
        };
    }

    public boolean hasLiteral(long offset, Schema enumeration) {
        Scalar scalar = (Scalar) enumeration;
        return scalar.hasLiteral(readEnum(offset, scalar.size()));
    }
}
