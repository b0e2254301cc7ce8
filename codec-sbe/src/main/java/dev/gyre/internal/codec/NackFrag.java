package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.NackFragDecoder;

/** NACK_FRAG: a reader asks for fragments of one sample. */
public final class NackFrag extends EntitySubmessage {
    private final NackFragDecoder block = new NackFragDecoder();
    private final NumberSet fragmentNumberState = new NumberSet();
    private long writerSn;
    private int count;

    NackFrag() {}

    public long writerSn() {
        return writerSn;
    }

    public NumberSet fragmentNumberState() {
        return fragmentNumberState;
    }

    public int count() {
        return count;
    }

    @Override
    boolean read(SubmessageCursor cursor) {
        if (!cursor.next(Block.NACK_FRAG, block)) {
            return false;
        }
        between(block.readerId(), block.writerId());
        writerSn = Rtps.sequenceNumber(block.writerSnHigh(), block.writerSnLow());
        if (!Rtps.isSequenceNumber(writerSn)
                || block.bitmapBase() < 1
                || !fragmentNumberState.read(block.bitmapBase(), block.numBits(), cursor)
                || !cursor.has(Integer.BYTES)) {
            return false;
        }
        count = cursor.nextInt();
        return true;
    }
}
