package dev.gyre.internal.codec;

import java.nio.ByteOrder;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** The inline QoS of a DATA or DATA_FRAG, section 9.6.4: where it lies, and the parameters that the protocol needs. */
public final class InlineQos {
    public static final int PARAMETER_HEADER_LENGTH = ParameterCursor.HEADER_LENGTH;

    /** The flags of the status info. A change that has neither is a live sample. */
    public static final int DISPOSED = 0x1;

    public static final int UNREGISTERED = 0x2;

    static final int KEY_HASH_LENGTH = 16;
    static final int STATUS_INFO_LENGTH = 4;

    private final ParameterCursor parameters = new ParameterCursor();
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private int offset;
    private int length;
    private int statusInfo;
    private boolean hasKeyHash;
    private long keyHashHigh;
    private long keyHashLow;
    private boolean isUnderstood;

    InlineQos() {}

    /** Whether an application may send a parameter itself, without corrupting the list or the instance's state. */
    public static boolean isOpenToApplications(int parameterId) {
        return parameterId > Pid.SENTINEL
                && parameterId <= 0xffff
                && parameterId != Pid.KEY_HASH
                && parameterId != Pid.STATUS_INFO
                && parameterId != Pid.COHERENT_SET
                && parameterId != Pid.GROUP_COHERENT_SET
                && parameterId != Pid.GROUP_SEQ_NUM;
    }

    /** Writes a little-endian parameter and returns its length, header and padding included. */
    public static int putParameter(
            MutableDirectBuffer list, int at, int parameterId, DirectBuffer value, int offset, int length) {
        int padded = BitUtil.align(length, Integer.BYTES);
        list.putShort(at, (short) parameterId, ByteOrder.LITTLE_ENDIAN);
        list.putShort(at + Short.BYTES, (short) padded, ByteOrder.LITTLE_ENDIAN);
        list.putBytes(at + PARAMETER_HEADER_LENGTH, value, offset, length);
        list.setMemory(at + PARAMETER_HEADER_LENGTH + length, padded - length, (byte) 0);
        return PARAMETER_HEADER_LENGTH + padded;
    }

    /** As {@link #putParameter}, for a sequence number. */
    public static int putSequenceNumber(MutableDirectBuffer list, int at, int parameterId, long sequenceNumber) {
        list.putShort(at, (short) parameterId, ByteOrder.LITTLE_ENDIAN);
        list.putShort(at + Short.BYTES, (short) Long.BYTES, ByteOrder.LITTLE_ENDIAN);
        list.putLong(
                at + PARAMETER_HEADER_LENGTH, Long.rotateLeft(sequenceNumber, Integer.SIZE), ByteOrder.LITTLE_ENDIAN);
        return PARAMETER_HEADER_LENGTH + Long.BYTES;
    }

    public ByteOrder order() {
        return order;
    }

    public int offset() {
        return offset;
    }

    /** With the sentinel, or 0 if the submessage has no inline QoS. */
    public int length() {
        return length;
    }

    public int statusInfo() {
        return statusInfo;
    }

    public boolean hasKeyHash() {
        return hasKeyHash;
    }

    public long keyHashHigh() {
        return keyHashHigh;
    }

    public long keyHashLow() {
        return keyHashLow;
    }

    boolean isUnderstood() {
        return isUnderstood;
    }

    /** For a submessage that has none. */
    void clear() {
        length = 0;
        statusInfo = 0;
        hasKeyHash = false;
        isUnderstood = true;
    }

    /** Reads past the list, if the submessage has one, and returns whether it is valid. */
    boolean read(SubmessageCursor cursor) {
        order = cursor.order;
        offset = cursor.position;
        clear();
        if (!cursor.hasFlag(Rtps.INLINE_QOS_FLAG)) {
            return true;
        }

        parameters.wrap(cursor.buffer, offset, cursor.limit, order);
        while (parameters.next()) {
            if (!readParameter(cursor.buffer, parameters.valueOffset())) {
                return false;
            }
        }
        cursor.position = parameters.end();
        length = cursor.position - offset;
        return parameters.isAtSentinel();
    }

    private boolean readParameter(DirectBuffer buffer, int value) {
        switch (parameters.id()) {
            case Pid.STATUS_INFO -> {
                if (parameters.valueLength() < STATUS_INFO_LENGTH) {
                    return false;
                }
                statusInfo = buffer.getInt(value, ByteOrder.BIG_ENDIAN) & (DISPOSED | UNREGISTERED);
            }
            case Pid.KEY_HASH -> {
                if (parameters.valueLength() < KEY_HASH_LENGTH) {
                    return false;
                }
                hasKeyHash = true;
                keyHashHigh = buffer.getLong(value, ByteOrder.BIG_ENDIAN);
                keyHashLow = buffer.getLong(value + Long.BYTES, ByteOrder.BIG_ENDIAN);
            }
            default -> isUnderstood &= !Pid.isMandatory(parameters.id());
        }
        return true;
    }
}
