package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.HeartbeatDecoder;

/** HEARTBEAT: the samples that a writer has. When it has none, the first is one past the last. */
public final class Heartbeat extends EntitySubmessage {
    private final HeartbeatDecoder block = new HeartbeatDecoder();
    private long firstSn;
    private long lastSn;
    private int count;
    private boolean isFinal;

    Heartbeat() {}

    public long firstSn() {
        return firstSn;
    }

    public long lastSn() {
        return lastSn;
    }

    public int count() {
        return count;
    }

    /** Whether a reader that misses nothing need not answer. */
    public boolean isFinal() {
        return isFinal;
    }

    @Override
    boolean read(SubmessageCursor cursor) {
        if (!cursor.next(Block.HEARTBEAT, block)) {
            return false;
        }
        between(block.readerId(), block.writerId());
        firstSn = Rtps.sequenceNumber(block.firstSnHigh(), block.firstSnLow());
        lastSn = Rtps.sequenceNumber(block.lastSnHigh(), block.lastSnLow());
        count = block.count();
        isFinal = cursor.hasFlag(Rtps.FINAL_FLAG);
        return Rtps.isSequenceNumber(firstSn) && lastSn >= firstSn - 1 && lastSn <= Rtps.MAX_SEQUENCE_NUMBER;
    }
}
