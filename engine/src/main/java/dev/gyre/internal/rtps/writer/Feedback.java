package dev.gyre.internal.rtps.writer;

import dev.gyre.DataPath;
import dev.gyre.internal.codec.AckNack;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.NackFrag;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.RingNotice;
import dev.gyre.internal.rtps.wire.RingNotices;
import org.jspecify.annotations.Nullable;

/** A reusable copy of an ACKNACK, a NACK_FRAG or a notice, on its way from the agent to whoever holds a writer's guard. */
final class Feedback {
    private static final long WHOLE_SAMPLES = 0;

    final NumberSet numbers = new NumberSet();
    long readerHigh;
    long readerLow;
    int count;
    boolean isFinal;
    long arrivalNs;

    /** The sample whose fragments the numbers are. */
    long fragmentedSn;

    /** What a notice says, or null if this is not one. */
    @Nullable
    DataPath path;

    long token;

    void copy(Receiver receiver, EntitySubmessage submessage, long receivedNs) {
        arrivalNs = receivedNs;
        readerHigh = receiver.sourceHigh();
        readerLow = receiver.sourceLow(submessage.readerId());
        path = null;
        if (submessage instanceof AckNack ackNack) {
            copy(ackNack.readerSnState(), ackNack.count());
            isFinal = ackNack.isFinal();
            fragmentedSn = WHOLE_SAMPLES;
        } else if (submessage instanceof NackFrag nackFrag) {
            copy(nackFrag.fragmentNumberState(), nackFrag.count());
            fragmentedSn = nackFrag.writerSn();
        } else if (submessage instanceof RingNotice notice) {
            path = RingNotices.path(notice);
            token = notice.token();
        }
    }

    /** Copies what an ACKNACK or a NACK_FRAG asks for. The other may be this one. */
    @SuppressWarnings("ReferenceEquality") // It is one object or two.
    void copyRequest(Feedback other) {
        if (other != this) {
            numbers.copyFrom(other.numbers);
            fragmentedSn = other.fragmentedSn;
        }
    }

    /** The last sample that an ACKNACK or a NACK_FRAG shows its reader to know of. */
    long highestSn() {
        return isAckNack() ? numbers.end() : fragmentedSn;
    }

    boolean isAckNack() {
        return fragmentedSn == WHOLE_SAMPLES;
    }

    private void copy(NumberSet set, int count) {
        this.count = count;
        numbers.copyFrom(set);
    }
}
