package dev.gyre.internal.shm.ring;

import dev.gyre.Qos;
import org.agrona.BitUtil;

/**
 * The limits of one match's ring. Its memory follows its backlog, so a high limit costs nothing until it is used.
 *
 * @param capacity the frames that may wait in it
 */
public record RingLayout(int capacity) {
    /** What one reader may hold of one writer's slots. It copies what it takes beyond that. */
    public static final int MAX_HOLDS = 256;

    public static final long MAX_HELD_BYTES = 256L << 20;

    public static final int MAX_CAPACITY = 4096;

    /** The memory that the changes waiting in a ring may pin, besides one more change. */
    public static final long MAX_WAITING_BYTES = 64L << 20;

    /** Neither of those two limits is lowered below this. */
    private static final long MIN_SHARE = 1 << 20;

    private static final int MIN_CAPACITY = 256;
    private static final int FRAMES_PER_DEPTH = 4;
    private static final int LINE_SHIFT = 6;

    /** The longest file whose every line has a number. */
    public static final long MAX_FILE_LENGTH = 1L << (Integer.SIZE + LINE_SHIFT);

    /** What may wait in a ring if the writer's file can have only so much. Half is left for the writer's history. */
    static long maxWaitingBytes(long fileBudget) {
        return Math.clamp(fileBudget / 2, MIN_SHARE, MAX_WAITING_BYTES);
    }

    /** What a reader may hold then. With less, it copies rather than make its match leave shared memory. */
    static long maxHeldBytes(long fileBudget) {
        return Math.clamp(fileBudget / 4, MIN_SHARE, MAX_HELD_BYTES);
    }

    /** A ring takes a burst while its reader wakes, so it is longer for endpoints that keep more. */
    public static RingLayout of(Qos writer, Qos reader) {
        long wanted = (long) FRAMES_PER_DEPTH * Math.max(writer.depth(), reader.depth());
        return new RingLayout(BitUtil.findNextPositivePowerOfTwo(Math.clamp(wanted, MIN_CAPACITY, MAX_CAPACITY)));
    }

    /** RingNotices name a place in a file by its cache line. */
    public static int lineOf(long filePosition) {
        return (int) (filePosition >>> LINE_SHIFT);
    }

    public static long positionOf(int line) {
        return Integer.toUnsignedLong(line) << LINE_SHIFT;
    }

    public boolean isValid() {
        return capacity >= MIN_CAPACITY && capacity <= MAX_CAPACITY && BitUtil.isPowerOfTwo(capacity);
    }
}
