package dev.gyre.internal.shm.ring;

import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SmallPayloads;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * One change or HEARTBEAT in a ring. A frame begins on a cache line and fills whole lines. Numbers are in the host's
 * byte order.
 *
 * <pre>
 *    0       4      5        6            8                  16
 *    +-------+------+--------+------------+------------------+
 *    | stamp | kind | status |   length   | sequence number  |   a HEARTBEAT has the last number,
 *    +-------+------+--------+------------+------------------+
 * 16 | time added, monotonic              | source timestamp |   and here the group's number
 *    +------------------------------------+------------------+
 * 32 | key hash                                              |   and here how many that it skips were for others
 *    +-------------------------------------------------------+
 * 48 | an inline payload, of that length ...
 *    +------------------------------------+--------+---------+
 * 48 | or a lent payload's position       | length |capacity |
 *    +------------------------------------+--------+---------+
 * 64 | and its inline QoS's, of that length
 * </pre>
 *
 * <p>There is no tail to poll. The stamp says which frame of the ring this is. The producer stores it last, with release,
 * and the consumer loads it first, with acquire. So one cache miss brings both the news and the frame, and a producer
 * that dies part-way has added nothing.
 *
 * <p>Frames lie in chunks. The last frame of a chunk says so, and the position of the next chunk follows it.
 */
public final class Frame {
    /** A page, which is all the room that a reader which keeps up needs at a time. */
    public static final int CHUNK_LENGTH = 4096;

    /** Copying this much in and out costs less than lending it. An {@code Imu} fits. */
    public static final int MAX_INLINE_LENGTH = 464;

    static final int LINE = BitUtil.CACHE_LINE_LENGTH;

    static final int LINE_SHIFT = Integer.numberOfTrailingZeros(LINE);

    static final int STAMP = 0;

    /** The kind, the status and the length, as one word. */
    static final int TYPE = 4;

    static final int SEQUENCE_NUMBER = 8;
    static final int ADDED_NS = 16;
    static final int SOURCE_TIMESTAMP = 24;
    static final int GROUP_SN = 24;
    static final int KEY_HASH_HIGH = 32;
    static final int FOR_OTHERS = 32;
    static final int KEY_HASH_LOW = 40;
    static final int PAYLOAD = 48;
    static final int LENT_LENGTH = 56;
    static final int LENT_CAPACITY = 60;
    static final int INLINE_QOS = 64;

    public static final int MAX_LENGTH = PAYLOAD + MAX_INLINE_LENGTH;

    // The kinds. An inline frame has a sample with no status or inline QoS, and the next three lend their payloads.
    static final int INLINE = 0;
    static final int DATA = 1;
    static final int KEY = 2;
    static final int NO_PAYLOAD = 3;
    static final int HEARTBEAT = 4;

    /** A flag beside the kind. */
    static final int LAST_IN_CHUNK = 0x80;

    /** A HEARTBEAT's status. */
    static final int ASSERTS_LIVELINESS = 1;

    private Frame() {}

    /** Whether a change travels in its frame. */
    public static boolean isInline(Slot change) {
        return change.length <= MAX_INLINE_LENGTH
                && change.payloadKind == PayloadKind.DATA
                && change.statusInfo == 0
                && change.inlineQos() == null;
    }

    /** Fills in all of an inline frame but its stamp. The reader is spinning on the first line, so that is written last. */
    public static void putInline(long frame, Slot sample, long addedNs, int flags) {
        SmallPayloads.copy(sample.address(), frame + PAYLOAD, sample.length);
        describe(frame, sample, addedNs);
        UnsafeApi.putInt(frame + TYPE, type(INLINE, 0, sample.length) | flags);
    }

    /** Stores the stamp of a frame that is otherwise complete. */
    public static void publish(long frame, long number) {
        UnsafeApi.putIntRelease(null, frame + STAMP, stamp(number));
    }

    /** Loads a frame's later lines all at once. Validating and reading would wait for them one after another. */
    static void fetch(long frame, int length) {
        for (int offset = LINE; offset < length; offset += LINE) {
            UnsafeApi.getByteOpaque(null, frame + offset);
        }
    }

    static void describe(long frame, Slot change, long addedNs) {
        UnsafeApi.putLong(frame + SEQUENCE_NUMBER, change.sequenceNumber);
        UnsafeApi.putLong(frame + ADDED_NS, addedNs);
        UnsafeApi.putLong(frame + SOURCE_TIMESTAMP, change.sourceTimestampNs);
        UnsafeApi.putLong(frame + KEY_HASH_HIGH, change.keyHashHigh);
        UnsafeApi.putLong(frame + KEY_HASH_LOW, change.keyHashLow);
    }

    /** It is never 0, which is how each line of a chunk begins until it is written. */
    static int stamp(long number) {
        return (int) number << 1 | 1;
    }

    static int type(int kind, int status, int length) {
        return kind | (status & 0xff) << 8 | length << 16;
    }

    static int kind(int type) {
        return type & (LAST_IN_CHUNK - 1);
    }

    static int status(int type) {
        return type >>> 8 & 0xff;
    }

    /** Of an inline payload, or else of the inline QoS. */
    static int inlineLength(int type) {
        return type >>> 16;
    }

    /** The bytes that a frame fills. They are within {@link #MAX_LENGTH} whatever it claims. */
    static int length(int type) {
        if (kind(type) == INLINE) {
            return lengthOfInline(Math.min(inlineLength(type), MAX_INLINE_LENGTH));
        }
        return inlineLength(type) == 0 ? LINE : 2 * LINE;
    }

    public static int lengthOfInline(int payloadLength) {
        return (PAYLOAD + payloadLength + LINE - 1) & -LINE;
    }

    static int lengthAt(long frame) {
        return length(UnsafeApi.getInt(frame + TYPE));
    }
}
