package dev.gyre.internal.codec;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import org.agrona.concurrent.UnsafeBuffer;

/**
 * The headers of the commonest sample, in five stores: an INFO_TS, and a DATA for every reader with no inline QoS. They
 * are the bytes that a little-endian {@link MessageWriter} gives.
 */
public final class TimedData {
    public static final int LENGTH = MessageWriter.INFO_TS_LENGTH + MessageWriter.DATA_HEADER_LENGTH;

    private static final int SUBMESSAGE_HEADER = 4;
    private static final int DATA_BLOCK = MessageWriter.DATA_HEADER_LENGTH - SUBMESSAGE_HEADER;
    private static final long OCTETS_TO_INLINE_QOS = DATA_BLOCK - 4;
    private static final int INFO_TS =
            Rtps.INFO_TS | Rtps.ENDIANNESS_FLAG << 8 | (MessageWriter.INFO_TS_LENGTH - SUBMESSAGE_HEADER) << 16;
    private static final int DATA = Rtps.DATA | (Rtps.ENDIANNESS_FLAG | Rtps.DATA_FLAG) << 8;

    private TimedData() {}

    /** The payload's length is with its padding. The timestamp is not {@link RtpsTime#NONE}. */
    public static void put(UnsafeBuffer to, int offset, int writerId, long sn, long timestampNs, int payloadLength) {
        long dataHeader = DATA | (long) (DATA_BLOCK + payloadLength) << 16;
        to.putInt(offset, INFO_TS, LITTLE_ENDIAN);
        to.putLong(offset + 4, RtpsTime.seconds(timestampNs) | RtpsTime.fraction(timestampNs) << 32, LITTLE_ENDIAN);
        to.putLong(offset + 12, dataHeader | OCTETS_TO_INLINE_QOS << 48, LITTLE_ENDIAN);
        to.putLong(offset + 20, Long.reverseBytes(Integer.toUnsignedLong(writerId)), LITTLE_ENDIAN);
        to.putLong(offset + 28, Long.rotateLeft(sn, 32), LITTLE_ENDIAN);
    }
}
