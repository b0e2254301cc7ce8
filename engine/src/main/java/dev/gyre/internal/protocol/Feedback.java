package dev.gyre.internal.protocol;

import dev.gyre.internal.codec.AckNack;
import dev.gyre.internal.codec.NackFrag;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.Receiver;

/** A reusable copy of an ACKNACK or a NACK_FRAG, on its way from the agent to whoever holds a writer's guard. */
final class Feedback {
    private static final long WHOLE_SAMPLES = 0;

    final NumberSet numbers = new NumberSet();
    long readerHigh;
    long readerLow;
    int count;
    boolean isFinal;

    /** The sample whose fragments the numbers are. */
    long fragmentedSn;

    void copy(Receiver receiver, AckNack ackNack) {
        copy(receiver, ackNack.readerId(), ackNack.readerSnState(), ackNack.count());
        isFinal = ackNack.isFinal();
        fragmentedSn = WHOLE_SAMPLES;
    }

    void copy(Receiver receiver, NackFrag nackFrag) {
        copy(receiver, nackFrag.readerId(), nackFrag.fragmentNumberState(), nackFrag.count());
        fragmentedSn = nackFrag.writerSn();
    }

    boolean isAckNack() {
        return fragmentedSn == WHOLE_SAMPLES;
    }

    private void copy(Receiver receiver, int readerId, NumberSet set, int count) {
        this.readerHigh = receiver.sourceHigh();
        this.readerLow = receiver.sourceLow(readerId);
        this.count = count;
        numbers.copyFrom(set);
    }
}
