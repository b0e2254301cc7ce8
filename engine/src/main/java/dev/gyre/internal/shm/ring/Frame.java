package dev.gyre.internal.shm.ring;

import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.Slot;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * One change or HEARTBEAT in a ring. A frame begins on a cache line and fills whole lines. Numbers are in the host's
 * byte order.
 *
 * <pre>
 *    0       4      5        6            8                  16
 *    +-------+------+--------+------------+------------------+
 *    | stamp | kind | status | QoS length | sequence number  |   a HEARTBEAT has the last number,
 *    +-------+------+--------+------------+------------------+
 * 16 | time added, monotonic              | source timestamp |   and here the group's number
 *    +--------------+---------------------+------------------+
 * 32 |    length    | capacity of the slot| key hash, high   |   and here how many that it skips were for others
 *    +--------------+---------------------+------------------+
 * 48 | key hash, low                      | payload ...      |   or the position of a payload that is lent,
 *    +------------------------------------+------------------+   and then that of its inline QoS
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
    public static final int MAX_INLINE_LENGTH = 456;

    static final int LINE = BitUtil.CACHE_LINE_LENGTH;

    static final int LINE_SHIFT = Integer.numberOfTrailingZeros(LINE);

    static final int COPY_SLACK = 2 * Long.BYTES;

    static final int STAMP = 0;

    /** The kind, the status and the length of the inline QoS, as one word. */
    static final int TYPE = 4;

    static final int SEQUENCE_NUMBER = 8;
    static final int ADDED_NS = 16;
    static final int SOURCE_TIMESTAMP = 24;
    static final int GROUP_SN = 24;
    static final int LENGTH = 32;
    static final int CAPACITY = 36;
    static final int KEY_HASH_HIGH = 40;
    static final int FOR_OTHERS = 40;
    static final int KEY_HASH_LOW = 48;
    static final int PAYLOAD = 56;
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

    /** It is never 0, which is how each line of a chunk begins until it is written. */
    static int stamp(long number) {
        return (int) number << 1 | 1;
    }

    static int type(int kind, int status, int inlineQosLength) {
        return kind | (status & 0xff) << 8 | inlineQosLength << 16;
    }

    static int kind(int type) {
        return type & (LAST_IN_CHUNK - 1);
    }

    static int status(int type) {
        return type >>> 8 & 0xff;
    }

    static int inlineQosLength(int type) {
        return type >>> 16;
    }

    /** The bytes that a frame fills. They are within {@link #MAX_LENGTH} whatever it claims. */
    static int length(int type, int payloadLength) {
        if (kind(type) == INLINE) {
            return BitUtil.align(PAYLOAD + Math.min(payloadLength & Integer.MAX_VALUE, MAX_INLINE_LENGTH), LINE);
        }
        return inlineQosLength(type) == 0 ? LINE : 2 * LINE;
    }

    static int lengthAt(long frame) {
        return length(UnsafeApi.getInt(frame + TYPE), UnsafeApi.getInt(frame + LENGTH));
    }

    /**
     * Copies an inline payload in or out, and up to {@link #COPY_SLACK} bytes more, but none beyond its frame. What lies
     * in the frame's first line goes last. The library's copy takes longer to start than two lines take to copy.
     */
    static void copyPayload(long from, long to, int length) {
        if (length > 2 * LINE) {
            UnsafeApi.copyMemory(from + Long.BYTES, to + Long.BYTES, BitUtil.align(length - Long.BYTES, Long.BYTES));
        } else {
            for (long offset = Long.BYTES; offset < length; offset += 2 * Long.BYTES) {
                long first = UnsafeApi.getLong(from + offset);
                long second = UnsafeApi.getLong(from + offset + Long.BYTES);
                UnsafeApi.putLong(to + offset, first);
                UnsafeApi.putLong(to + offset + Long.BYTES, second);
            }
        }
        UnsafeApi.putLong(to, UnsafeApi.getLong(from));
    }
}
