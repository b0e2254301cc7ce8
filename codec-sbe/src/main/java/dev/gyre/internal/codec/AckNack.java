package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.AckNackDecoder;

/** ACKNACK: a reader has every sample below the set's base, and asks for the set's members. */
public final class AckNack extends EntitySubmessage {
    private final AckNackDecoder block = new AckNackDecoder();
    private final NumberSet readerSnState = new NumberSet();
    private int count;
    private boolean isFinal;

    AckNack() {}

    public NumberSet readerSnState() {
        return readerSnState;
    }

    public int count() {
        return count;
    }

    /** Whether the writer need not answer with a HEARTBEAT. */
    public boolean isFinal() {
        return isFinal;
    }

    @Override
    boolean read(SubmessageCursor cursor) {
        if (!cursor.next(Block.ACKNACK, block)) {
            return false;
        }
        between(block.readerId(), block.writerId());
        isFinal = cursor.hasFlag(Rtps.FINAL_FLAG);
        long base = Rtps.sequenceNumber(block.bitmapBaseHigh(), block.bitmapBaseLow());
        if (base == 0 && block.numBits() == 0) {
            base = 1; // Invalid by the letter, but it is how Fast DDS and Connext greet a new writer.
        }
        if (!Rtps.isSequenceNumber(base)
                || !readerSnState.read(base, block.numBits(), cursor)
                || !cursor.has(Integer.BYTES)) {
            return false;
        }
        count = cursor.nextInt();
        return true;
    }
}
