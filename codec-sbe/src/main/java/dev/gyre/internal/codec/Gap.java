package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.GapDecoder;

/** GAP: samples that will never come. They run from the start up to the list's base, and then are the list's members. */
public final class Gap extends EntitySubmessage {
    private final GapDecoder block = new GapDecoder();
    private final NumberSet gapList = new NumberSet();
    private long gapStart;
    private boolean isForOthers;

    Gap() {}

    public long gapStart() {
        return gapStart;
    }

    public NumberSet gapList() {
        return gapList;
    }

    /** Whether the samples were written for an audience that the reader is not in, and so are no loss to it. */
    public boolean isForOthers() {
        return isForOthers;
    }

    @Override
    boolean read(SubmessageCursor cursor) {
        if (!cursor.next(Block.GAP, block)) {
            return false;
        }
        between(block.readerId(), block.writerId());
        isForOthers = cursor.hasFlag(Rtps.FOR_OTHERS_FLAG);
        gapStart = Rtps.sequenceNumber(block.gapStartHigh(), block.gapStartLow());
        long base = Rtps.sequenceNumber(block.bitmapBaseHigh(), block.bitmapBaseLow());
        return Rtps.isSequenceNumber(gapStart)
                && Rtps.isSequenceNumber(base)
                && gapList.read(base, block.numBits(), cursor);
    }
}
