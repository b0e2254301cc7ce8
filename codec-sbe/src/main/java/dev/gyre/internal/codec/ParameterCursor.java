package dev.gyre.internal.codec;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Steps through a parameter list in place, section 9.4.2.11. It never reads past the list's limit. */
public final class ParameterCursor {
    static final int HEADER_LENGTH = 4;

    private DirectBuffer buffer = new UnsafeBuffer();
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private int limit;
    private int id;
    private int valueOffset;
    private int valueLength;

    /** Stands before the first parameter. */
    public ParameterCursor wrap(DirectBuffer buffer, int offset, int limit, ByteOrder order) {
        this.buffer = buffer;
        this.limit = limit;
        this.order = order;
        id = Pid.PAD;
        valueOffset = offset;
        valueLength = 0;
        return this;
    }

    /** Moves to the next parameter but padding. Returns false at the sentinel, or where the list is broken. */
    public boolean next() {
        do {
            int header = end();
            if (id == Pid.SENTINEL || limit - header < HEADER_LENGTH) {
                return false;
            }
            id = Short.toUnsignedInt(buffer.getShort(header, order));
            valueOffset = header + HEADER_LENGTH;
            valueLength = id == Pid.SENTINEL ? 0 : Short.toUnsignedInt(buffer.getShort(header + Short.BYTES, order));
            if (id == Pid.SENTINEL || end() > limit) {
                return false;
            }
        } while (id == Pid.PAD);
        return true;
    }

    /** Moves on to the next parameter that has an id, if there is one. */
    public boolean find(int parameterId) {
        while (next()) {
            if (id == parameterId) {
                return true;
            }
        }
        return false;
    }

    /** Whether the list ended as it should. */
    public boolean isAtSentinel() {
        return id == Pid.SENTINEL;
    }

    public int id() {
        return id;
    }

    public int valueOffset() {
        return valueOffset;
    }

    public int valueLength() {
        return valueLength;
    }

    /** The value as a sequence number, or 0 if it is not a valid one. */
    public long sequenceNumber() {
        if (valueLength < Long.BYTES) {
            return 0;
        }
        long value = Rtps.sequenceNumber(
                buffer.getInt(valueOffset, order),
                Integer.toUnsignedLong(buffer.getInt(valueOffset + Integer.BYTES, order)));
        return Rtps.isSequenceNumber(value) ? value : 0;
    }

    /** Where this parameter ends. */
    public int end() {
        return valueOffset + valueLength;
    }
}
