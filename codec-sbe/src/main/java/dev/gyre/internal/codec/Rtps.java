package dev.gyre.internal.codec;

/** The constants of RTPS messages, section 9.4. */
public final class Rtps {
    public static final int MAJOR_VERSION = 2;
    public static final int MINOR_VERSION = 5;

    /** VENDORID_UNKNOWN: the OMG has given Gyre no id. */
    public static final int VENDOR_GYRE = 0x0000;

    public static final int VENDOR_CYCLONE = 0x0110;
    public static final int VENDOR_FAST_DDS = 0x010f;
    public static final int VENDOR_OPENDDS = 0x0103;

    public static final int LOCATOR_KIND_UDP_V4 = 1;
    public static final int LOCATOR_KIND_UDP_V6 = 2;

    /** Higher sequence numbers are taken as invalid, so that no sum overflows. No writer lives to reach them. */
    public static final long MAX_SEQUENCE_NUMBER = 1L << 62;

    static final int PROTOCOL = 'R' << 24 | 'T' << 16 | 'P' << 8 | 'S';

    static final int PAD = 0x01;
    static final int ACKNACK = 0x06;
    static final int HEARTBEAT = 0x07;
    static final int GAP = 0x08;
    static final int INFO_TS = 0x09;
    static final int INFO_SRC = 0x0c;
    static final int INFO_REPLY_IP4 = 0x0d;
    static final int INFO_DST = 0x0e;
    static final int INFO_REPLY = 0x0f;
    static final int NACK_FRAG = 0x12;
    static final int HEARTBEAT_FRAG = 0x13;
    static final int DATA = 0x15;
    static final int DATA_FRAG = 0x16;
    static final int RING_NOTICE = 0x80;

    static final int ENDIANNESS_FLAG = 0x01;
    static final int FINAL_FLAG = 0x02;
    static final int LIVELINESS_FLAG = 0x04;
    static final int GROUP_INFO_FLAG = 0x08;

    /** Gyre's own, on a GAP. Section 8.3.4.1 has other implementations ignore a flag that they do not know. */
    static final int FOR_OTHERS_FLAG = 0x80;

    /** Gyre's own, on a HEARTBEAT. */
    static final int CLOSING_FLAG = 0x80;

    static final int INVALIDATE_FLAG = 0x02;
    static final int MULTICAST_FLAG = 0x02;
    static final int FROM_READER_FLAG = 0x02;
    static final int INLINE_QOS_FLAG = 0x02;
    static final int DATA_FLAG = 0x04;
    static final int KEY_FLAG = 0x08;
    static final int NON_STANDARD_PAYLOAD_FLAG = 0x10;
    static final int FRAG_KEY_FLAG = 0x04;
    static final int FRAG_NON_STANDARD_PAYLOAD_FLAG = 0x08;

    private Rtps() {}

    static long sequenceNumber(int high, long low) {
        return (long) high << 32 | low;
    }

    static boolean isSequenceNumber(long value) {
        return value >= 1 && value <= MAX_SEQUENCE_NUMBER;
    }

    static int high(long sequenceNumber) {
        return (int) (sequenceNumber >> 32);
    }

    static long low(long sequenceNumber) {
        return sequenceNumber & 0xffff_ffffL;
    }

    /** Converts between four octets as the flyweights read them and the big-endian number that Gyre holds them as. */
    static int octets(int value) {
        return Integer.reverseBytes(value);
    }

    static long octets(long value) {
        return Long.reverseBytes(value);
    }
}
