package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.HeartbeatFragDecoder;

/** HEARTBEAT_FRAG: how much a writer has of a sample that it has not finished sending. */
public final class HeartbeatFrag extends EntitySubmessage {
    private final HeartbeatFragDecoder block = new HeartbeatFragDecoder();
    private long writerSn;
    private long lastFragmentNum;
    private int count;

    HeartbeatFrag() {}

    public long writerSn() {
        return writerSn;
    }

    public long lastFragmentNum() {
        return lastFragmentNum;
    }

    public int count() {
        return count;
    }

    @Override
    boolean read(SubmessageCursor cursor) {
        if (!cursor.next(Block.HEARTBEAT_FRAG, block)) {
            return false;
        }
        between(block.readerId(), block.writerId());
        writerSn = Rtps.sequenceNumber(block.writerSnHigh(), block.writerSnLow());
        lastFragmentNum = block.lastFragmentNum();
        count = block.count();
        return Rtps.isSequenceNumber(writerSn) && lastFragmentNum >= 1;
    }
}
