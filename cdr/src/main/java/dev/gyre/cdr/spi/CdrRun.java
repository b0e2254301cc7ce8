package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Scalar;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * Where a run of members lies in the present payload. Their offsets in it are constant, so the views of the structs and
 * arrays among them share this one object, and a scan checks and moves them all at once. A read needs no bounds check of
 * its own: a run that has an address has all its bytes there.
 */
public final class CdrRun {
    /** That of a view which reads from the interpreter. */
    public static final CdrRun UNBOUND = new CdrRun(null);

    /** The run that its input made before it. */
    final @Nullable CdrRun previous;

    /** 0 unless a scan of the present payload has found the run. */
    long address;

    CdrRun(@Nullable CdrRun previous) {
        this.previous = previous;
    }

    public boolean isBound() {
        return address != 0;
    }

    /** Where it starts, or 0. */
    public long address() {
        return address;
    }

    /** Another thread may unbind the run at any time, so this reads the address once. */
    private long start() {
        long start = address;
        if (start == 0) {
            throw CdrInput.unbound();
        }
        return start;
    }

    public boolean readBoolean(long offset) {
        return readByte(offset) != 0;
    }

    public char readChar(long offset) {
        return (char) Byte.toUnsignedInt(readByte(offset));
    }

    public char readWchar(long offset) {
        return (char) readShort(offset);
    }

    public byte readByte(long offset) {
        return UnsafeApi.getByte(null, start() + offset);
    }

    public short readShort(long offset) {
        return UnsafeApi.getShort(null, start() + offset);
    }

    public int readInt(long offset) {
        return UnsafeApi.getInt(null, start() + offset);
    }

    public long readLong(long offset) {
        return UnsafeApi.getLong(null, start() + offset);
    }

    public float readFloat(long offset) {
        return UnsafeApi.getFloat(null, start() + offset);
    }

    public double readDouble(long offset) {
        return UnsafeApi.getDouble(null, start() + offset);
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
