package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.DataDecoder;
import dev.gyre.internal.codec.sbe.FragmentsDecoder;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;

/** DATA, which carries a change whole, or DATA_FRAG, which carries a run of its fragments. */
public final class Data extends EntitySubmessage {
    private static final int INLINE_QOS_ORIGIN = DataDecoder.readerIdEncodingOffset();

    private final DataDecoder block = new DataDecoder();
    private final FragmentsDecoder fragments = new FragmentsDecoder();
    private final InlineQos inlineQos = new InlineQos();
    private final SubmessageCursor cursor;
    private final boolean isFragment;

    private long writerSn;
    private PayloadKind payloadKind = PayloadKind.NONE;
    private boolean isStandardPayload;
    private int payloadOffset;
    private int payloadLength;
    private long sampleSize;
    private int fragmentSize;
    private long fragmentStartingNum;
    private int fragmentsInSubmessage;

    Data(SubmessageCursor cursor, boolean isFragment) {
        this.cursor = cursor;
        this.isFragment = isFragment;
    }

    public boolean isFragment() {
        return isFragment;
    }

    public long writerSn() {
        return writerSn;
    }

    public InlineQos inlineQos() {
        return inlineQos;
    }

    /** False if the payload is not in a standard form, or the inline QoS has a mandatory parameter unknown to Gyre. */
    public boolean isUnderstood() {
        return isStandardPayload && inlineQos.isUnderstood();
    }

    public PayloadKind payloadKind() {
        return payloadKind;
    }

    public DirectBuffer buffer() {
        return cursor.buffer;
    }

    public int payloadOffset() {
        return payloadOffset;
    }

    /** The bytes of the sample that are in this submessage. */
    public int payloadLength() {
        return payloadLength;
    }

    /** The bytes of the whole sample. */
    public long sampleSize() {
        return sampleSize;
    }

    public int fragmentSize() {
        return fragmentSize;
    }

    /** Fragments are numbered from 1. */
    public long fragmentStartingNum() {
        return fragmentStartingNum;
    }

    /** The fragments that are here in full, which may be fewer than the submessage declares. */
    public int fragmentsInSubmessage() {
        return fragmentsInSubmessage;
    }

    @Override
    boolean read(SubmessageCursor cursor) {
        int origin = cursor.position + INLINE_QOS_ORIGIN;
        if (!cursor.next(Block.DATA, block)) {
            return false;
        }
        between(block.readerId(), block.writerId());
        writerSn = Rtps.sequenceNumber(block.writerSnHigh(), block.writerSnLow());
        int inlineQosOffset = origin + block.octetsToInlineQos();
        if (!Rtps.isSequenceNumber(writerSn)
                || (isFragment && !cursor.next(Block.FRAGMENTS, fragments))
                || inlineQosOffset < cursor.position
                || inlineQosOffset > cursor.limit) {
            return false;
        }

        // A later version may put more fields before the inline QoS.
        cursor.position = inlineQosOffset;
        if (!inlineQos.read(cursor)) {
            return false;
        }
        payloadOffset = cursor.position;
        payloadLength = cursor.limit - cursor.position;
        return isFragment ? readFragments() : readWhole();
    }

    /** As {@link #read}, of a whole sample that has no inline QoS. */
    void setPlain(long sn, int offset, int length) {
        writerSn = sn;
        if (payloadKind != PayloadKind.DATA) {
            payloadKind = PayloadKind.DATA;
        }
        isStandardPayload = true;
        payloadOffset = offset;
        payloadLength = length;
        sampleSize = length;
        inlineQos.clear();
    }

    private boolean readWhole() {
        boolean hasData = cursor.hasFlag(Rtps.DATA_FLAG);
        boolean hasKey = cursor.hasFlag(Rtps.KEY_FLAG);
        isStandardPayload = !cursor.hasFlag(Rtps.NON_STANDARD_PAYLOAD_FLAG);
        if (hasData || hasKey) {
            payloadKind = hasData ? PayloadKind.DATA : PayloadKind.KEY;
        } else {
            payloadKind = PayloadKind.NONE;
            payloadLength = 0;
        }
        sampleSize = payloadLength;
        return !(hasData && hasKey);
    }

    private boolean readFragments() {
        payloadKind = cursor.hasFlag(Rtps.FRAG_KEY_FLAG) ? PayloadKind.KEY : PayloadKind.DATA;
        isStandardPayload = !cursor.hasFlag(Rtps.FRAG_NON_STANDARD_PAYLOAD_FLAG);
        sampleSize = fragments.sampleSize();
        fragmentSize = fragments.fragmentSize();
        fragmentStartingNum = fragments.fragmentStartingNum();
        long declaredLength = (long) fragments.fragmentsInSubmessage() * fragmentSize;
        long restOfSample = sampleSize - (fragmentStartingNum - 1) * fragmentSize;
        if (fragmentSize == 0
                || fragmentSize > sampleSize
                || fragmentStartingNum < 1
                || restOfSample <= 0
                || payloadLength > BitUtil.align(declaredLength, Integer.BYTES)) {
            return false;
        }

        long present = Math.min(payloadLength, declaredLength);
        payloadLength = (int) (present >= restOfSample ? restOfSample : present - present % fragmentSize);
        fragmentsInSubmessage = Math.ceilDiv(payloadLength, fragmentSize);
        return fragmentsInSubmessage > 0;
    }
}
