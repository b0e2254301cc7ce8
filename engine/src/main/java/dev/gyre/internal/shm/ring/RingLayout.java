package dev.gyre.internal.shm.ring;

import dev.gyre.Qos;
import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The memory of one match: a {@link RingHeader}, an {@link EntryRing} and a {@link ReturnRing}. Numbers are in the
 * host's byte order, and places in the file are counted in cache lines. An entry is:
 *
 * <pre>
 *   0       4        6      7        8                 16
 *   +-------+--------+------+--------+-----------------+
 *   | stamp | ticket | kind | status | sequence number |   a HEARTBEAT has the last number,
 *   +-------+--------+------+--------+-----------------+   and its status says if it asserts liveliness
 *   | time added, monotonic          | source timestamp|   and here it has the group's number
 *   +--------------------------------+-----------------+
 *   | key hash                                         |   and here how many that it skips were for others
 *   +----------------+---------------+--------+--------+
 *   | payload's line | length        |QoS line| length |
 *   +----------------+---------------+--------+--------+
 * </pre>
 */
public record RingLayout(int capacity) {
    /** What one reader may hold of one writer's history. It copies what it takes beyond that. */
    public static final int MAX_HOLDS = 256;

    public static final long MAX_HELD_BYTES = 256L << 20;

    public static final int MAX_CAPACITY = 4096;

    /** What may be waiting in the ring, besides one more change. */
    static final long MAX_WAITING_BYTES = 64L << 20;

    static final int TICKET = EntryRing.STAMP_LENGTH;
    static final int KIND = 6;
    static final int STATUS = 7;
    static final int SEQUENCE_NUMBER = 8;
    static final int ADDED_NS = 16;
    static final int SOURCE_TIMESTAMP = 24;
    static final int GROUP_SN = 24;
    static final int KEY_HASH_HIGH = 32;
    static final int FOR_OTHERS = 32;
    static final int KEY_HASH_LOW = 40;
    static final int PAYLOAD_LINE = 48;
    static final int PAYLOAD_LENGTH = 52;
    static final int INLINE_QOS_LINE = 56;
    static final int INLINE_QOS_LENGTH = 60;

    static final byte DATA = 0;
    static final byte KEY = 1;
    static final byte NO_PAYLOAD = 2;
    static final byte HEARTBEAT = 3;

    /** The bits of a HEARTBEAT's status. */
    static final int ASSERTS_LIVELINESS = 1;

    static final int COUNTS_FOR_OTHERS = 2;

    private static final int MIN_CAPACITY = 256;

    private static final int ENTRIES_PER_DEPTH = 4;
    private static final int LINE_SHIFT = 6;

    /** The longest file whose every line has a number. */
    public static final long MAX_FILE_LENGTH = 1L << (Integer.SIZE + LINE_SHIFT);

    /** A ring takes a burst while its reader wakes, so it is longer for endpoints that keep more. */
    public static RingLayout of(Qos writer, Qos reader) {
        long wanted = (long) ENTRIES_PER_DEPTH * Math.max(writer.depth(), reader.depth());
        return new RingLayout(BitUtil.findNextPositivePowerOfTwo(Math.clamp(wanted, MIN_CAPACITY, MAX_CAPACITY)));
    }

    public static int lineOf(long filePosition) {
        return (int) (filePosition >>> LINE_SHIFT);
    }

    public static long positionOf(int line) {
        return Integer.toUnsignedLong(line) << LINE_SHIFT;
    }

    public boolean isValid() {
        return capacity >= MIN_CAPACITY && capacity <= MAX_CAPACITY && BitUtil.isPowerOfTwo(capacity);
    }

    public int length() {
        return RingHeader.LENGTH + EntryRing.length(capacity) + ReturnRing.length(returnCapacity());
    }

    /** One for each change that can be in the ring, and each that the reader may hold. */
    int tickets() {
        return capacity + MAX_HOLDS;
    }

    RingHeader header(long address) {
        return new RingHeader(new UnsafeBuffer(address, RingHeader.LENGTH));
    }

    EntryRing entries(long address) {
        return new EntryRing(new UnsafeBuffer(address + RingHeader.LENGTH, EntryRing.length(capacity)), capacity);
    }

    ReturnRing returns(long address) {
        long start = address + RingHeader.LENGTH + EntryRing.length(capacity);
        return new ReturnRing(new UnsafeBuffer(start, ReturnRing.length(returnCapacity())), returnCapacity());
    }

    private int returnCapacity() {
        return BitUtil.findNextPositivePowerOfTwo(tickets());
    }
}
