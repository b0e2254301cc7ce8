package dev.gyre.internal.codec;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;

/**
 * The headers of the commonest sample, as five words: an INFO_TS, and a DATA with a whole sample and no inline QoS. They
 * are the bytes that a little-endian {@link MessageWriter} gives.
 */
public final class TimedData {
    public static final int LENGTH = MessageWriter.INFO_TS_LENGTH + MessageWriter.DATA_HEADER_LENGTH;

    static final int OTHER_FORM = -1;

    private static final int SUBMESSAGE_HEADER = 4;
    private static final int DATA_BLOCK = MessageWriter.DATA_HEADER_LENGTH - SUBMESSAGE_HEADER;
    private static final long OCTETS_TO_INLINE_QOS = DATA_BLOCK - 4;
    private static final int INFO_TS =
            Rtps.INFO_TS | Rtps.ENDIANNESS_FLAG << 8 | (MessageWriter.INFO_TS_LENGTH - SUBMESSAGE_HEADER) << 16;
    private static final int DATA = Rtps.DATA | (Rtps.ENDIANNESS_FLAG | Rtps.DATA_FLAG) << 8;

    private static final int TIMESTAMP_OFFSET = 4;
    private static final int DATA_OFFSET = 12;
    private static final int ENTITY_IDS_OFFSET = 20;
    private static final int SN_OFFSET = 28;

    /** The id, the flags and the octets to the inline QoS, in the first word of a DATA. */
    private static final long DATA_MASK = 0xffff_0000_0000_ffffL;

    private TimedData() {}

    /**
     * Stores the headers at an address, with the reader id that stands for every reader. The payload's length is with
     * its padding. The timestamp is not {@link RtpsTime#NONE}.
     */
    public static void put(long to, int writerId, long sn, long timestampNs, int payloadLength) {
        long dataHeader = DATA | (long) (DATA_BLOCK + payloadLength) << 16;
        UnsafeApi.putIntUnaligned(null, to, INFO_TS, false);
        putLong(to + TIMESTAMP_OFFSET, RtpsTime.seconds(timestampNs) | RtpsTime.fraction(timestampNs) << 32);
        putLong(to + DATA_OFFSET, dataHeader | OCTETS_TO_INLINE_QOS << 48);
        putLong(to + ENTITY_IDS_OFFSET, Long.reverseBytes(Integer.toUnsignedLong(writerId)));
        putLong(to + SN_OFFSET, Long.rotateLeft(sn, 32));
    }

    /**
     * Reads them into a receiver and a DATA, as parsing the two submessages would.
     *
     * @return where the DATA ends, or the same position if the submessages there are of any other form, or not valid
     */
    static int read(DirectBuffer message, int position, int end, Receiver receiver, Data data) {
        int payloadLength = check(message, position, end);
        if (payloadLength == OTHER_FORM) {
            return position;
        }
        receiver.timestamp(timestampNs(message, position));
        long entityIds = entityIds(message, position);
        data.between((int) entityIds, (int) (entityIds >>> 32));
        data.setPlain(sequenceNumber(message, position), position + LENGTH, payloadLength);
        return position + LENGTH + payloadLength;
    }

    /** The payload's length if valid headers of this form lie at a position, and it fits. Else {@link #OTHER_FORM}. */
    static int check(DirectBuffer message, int position, int end) {
        if (end - position < LENGTH || message.getInt(position, LITTLE_ENDIAN) != INFO_TS) {
            return OTHER_FORM;
        }
        long header = message.getLong(position + DATA_OFFSET, LITTLE_ENDIAN);
        int payloadLength = payloadLength(header);
        boolean isValid = (header & DATA_MASK) == (DATA | OCTETS_TO_INLINE_QOS << 48)
                && payloadLength >= 0
                && payloadLength <= end - position - LENGTH
                && Rtps.isSequenceNumber(sequenceNumber(message, position));
        return isValid ? payloadLength : OTHER_FORM;
    }

    /** This and the next three are of headers that have been checked. The payload follows them. */
    public static int payloadLength(DirectBuffer message, int position) {
        return payloadLength(message.getLong(position + DATA_OFFSET, LITTLE_ENDIAN));
    }

    /** As {@link Receiver#timestampNs()}. */
    public static long timestampNs(DirectBuffer message, int position) {
        long timestamp = message.getLong(position + TIMESTAMP_OFFSET, LITTLE_ENDIAN);
        return RtpsTime.timestampNs(timestamp & 0xffff_ffffL, timestamp >>> 32);
    }

    static long sequenceNumber(DirectBuffer message, int position) {
        return Long.rotateLeft(message.getLong(position + SN_OFFSET, LITTLE_ENDIAN), 32);
    }

    static long entityIds(DirectBuffer message, int position) {
        return message.getLong(position + ENTITY_IDS_OFFSET, LITTLE_ENDIAN);
    }

    private static int payloadLength(long dataHeader) {
        return (int) (dataHeader >>> 16 & 0xffff) - DATA_BLOCK;
    }

    private static void putLong(long address, long value) {
        UnsafeApi.putLongUnaligned(null, address, value, false);
    }
}
