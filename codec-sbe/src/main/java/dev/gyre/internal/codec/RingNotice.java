package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.RingNoticeDecoder;

/** Gyre's own submessage, by which a writer and a reader settle on a shared ring, and the writer wakes the reader. */
public final class RingNotice extends EntitySubmessage {
    private final RingNoticeDecoder block = new RingNoticeDecoder();
    private boolean isFromReader;
    private int path;
    private long token;
    private int line;
    private int capacity;

    RingNotice() {}

    public boolean isFromReader() {
        return isFromReader;
    }

    /** The number of the path that its sender takes the match to be on. */
    public int path() {
        return path;
    }

    /** The random number that is also in the ring. */
    public long token() {
        return token;
    }

    /** Where the ring is in the writer's file, in cache lines, unsigned. */
    public int line() {
        return line;
    }

    public int capacity() {
        return capacity;
    }

    @Override
    boolean read(SubmessageCursor cursor) {
        if (!cursor.next(Block.RING_NOTICE, block)) {
            return false;
        }
        between(block.readerId(), block.writerId());
        isFromReader = cursor.hasFlag(Rtps.FROM_READER_FLAG);
        path = block.path();
        token = block.token();
        line = block.line();
        capacity = block.capacity();
        return true;
    }
}
