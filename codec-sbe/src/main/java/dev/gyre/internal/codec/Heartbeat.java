package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.GroupInfoDecoder;
import dev.gyre.internal.codec.sbe.HeartbeatDecoder;

/** HEARTBEAT: the samples that a writer has. When it has none, the first is one past the last. */
public final class Heartbeat extends EntitySubmessage {
    /** Nine years of a million samples a second. A reader would ask for a longer span for ever. */
    private static final long MAX_SPAN = 1L << 48;

    private final HeartbeatDecoder block = new HeartbeatDecoder();
    private final GroupInfoDecoder groupInfo = new GroupInfoDecoder();
    private long firstSn;
    private long lastSn;
    private int count;
    private boolean isFinal;
    private boolean assertsLiveliness;
    private boolean isClosing;
    private long currentGsn;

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

    /** Whether the writer's application has asserted its liveliness. */
    public boolean assertsLiveliness() {
        return assertsLiveliness;
    }

    /** Of a Gyre writer: whether it is closing, and only tells of the last sample that the reader was owed. */
    public boolean isClosing() {
        return isClosing;
    }

    /** The last number that the writer's publisher has given a change, or 0 if it does not say. */
    public long currentGsn() {
        return currentGsn;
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
        assertsLiveliness = cursor.hasFlag(Rtps.LIVELINESS_FLAG);
        isClosing = cursor.hasFlag(Rtps.CLOSING_FLAG);
        currentGsn = 0;
        if (cursor.hasFlag(Rtps.GROUP_INFO_FLAG) && cursor.next(Block.GROUP_INFO, groupInfo)) {
            long gsn = Rtps.sequenceNumber(groupInfo.currentGsnHigh(), groupInfo.currentGsnLow());
            currentGsn = Rtps.isSequenceNumber(gsn) ? gsn : 0;
        }
        return Rtps.isSequenceNumber(firstSn)
                && lastSn >= firstSn - 1
                && lastSn <= Rtps.MAX_SEQUENCE_NUMBER
                && lastSn - firstSn < MAX_SPAN;
    }
}
