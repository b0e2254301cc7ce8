package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.HeaderDecoder;
import dev.gyre.internal.codec.sbe.SubmessageHeaderDecoder;
import org.agrona.DirectBuffer;

/** Parses RTPS messages in place by the rules of section 8.3.4.1. It allocates nothing and never throws on bad bytes. */
public final class MessageParser {
    /** Takes the valid submessages that are addressed to this participant. */
    @FunctionalInterface
    public interface Handler {
        void onSubmessage(Receiver receiver, EntitySubmessage submessage);

        /** Takes all at once the samples that continue the last submessage, or returns false to be handed each. */
        default boolean tryTake(SampleBatch batch) {
            return false;
        }
    }

    private final SubmessageHeaderDecoder header = new SubmessageHeaderDecoder();
    private final SubmessageCursor cursor = new SubmessageCursor();
    private final Data data = new Data(cursor, false);
    private final Data dataFrag = new Data(cursor, true);
    private final Heartbeat heartbeat = new Heartbeat();
    private final HeartbeatFrag heartbeatFrag = new HeartbeatFrag();
    private final Gap gap = new Gap();
    private final AckNack ackNack = new AckNack();
    private final NackFrag nackFrag = new NackFrag();
    private final RingNotice ringNotice = new RingNotice();
    private final SampleBatch batch = new SampleBatch(cursor);
    private final Receiver receiver;
    private final Handler handler;

    /** A parser for the participant whose GUID has these halves. */
    public MessageParser(long guidHigh, long guidLow, Handler handler) {
        this.receiver = new Receiver(guidHigh, guidLow);
        this.handler = handler;
    }

    /**
     * Hands over a message's submessages in order.
     *
     * @return false if the message is malformed, in which case only those before the fault were handed over
     */
    public boolean parse(DirectBuffer buffer, int offset, int length) {
        if (!receiver.readHeader(buffer, offset, length)) {
            return false;
        }
        int end = offset + length;
        cursor.buffer = buffer;
        int position = handOverTimedData(buffer, offset + HeaderDecoder.BLOCK_LENGTH, end);
        while (end - position >= SubmessageHeaderDecoder.BLOCK_LENGTH) {
            cursor.wrap(
                    buffer, position, end, buffer.getByte(position + SubmessageHeaderDecoder.flagsEncodingOffset()));
            cursor.next(Block.SUBMESSAGE_HEADER, header);
            int id = header.submessageId();
            int octetsToNextHeader = header.octetsToNextHeader();
            boolean runsToEnd = octetsToNextHeader == 0 && id != Rtps.PAD && id != Rtps.INFO_TS;
            position = runsToEnd ? end : cursor.position + octetsToNextHeader;
            cursor.limit = position;
            if (position > end || !interpret(id)) {
                return false;
            }
            position = handOverTimedData(buffer, position, end);
        }
        return position == end;
    }

    /** A quicker way through the commonest submessages. Returns the position of the first that is of another form. */
    private int handOverTimedData(DirectBuffer buffer, int from, int end) {
        int position = from;
        int scannedEnd = from;
        while (receiver.isAddressedHere()) {
            int next = TimedData.read(buffer, position, end, receiver, data);
            if (next == position) {
                break;
            }
            handler.onSubmessage(receiver, data);
            if (next > scannedEnd && end - next >= TimedData.LENGTH) {
                batch.findAfter(position, next, end);
                scannedEnd = batch.end();
                if (batch.samples() > 0 && handler.tryTake(batch)) {
                    receiver.timestamp(batch.lastTimestampNs());
                    next = batch.end();
                }
            }
            position = next;
        }
        return position;
    }

    private boolean interpret(int submessageId) {
        return switch (submessageId) {
            case Rtps.DATA -> handOver(data);
            case Rtps.DATA_FRAG -> handOver(dataFrag);
            case Rtps.HEARTBEAT -> handOver(heartbeat);
            case Rtps.HEARTBEAT_FRAG -> handOver(heartbeatFrag);
            case Rtps.GAP -> handOver(gap);
            case Rtps.ACKNACK -> handOver(ackNack);
            case Rtps.NACK_FRAG -> handOver(nackFrag);
            case Rtps.RING_NOTICE -> offerRingNotice();
            case Rtps.INFO_TS -> receiver.readInfoTimestamp(cursor);
            case Rtps.INFO_DST -> receiver.readInfoDestination(cursor);
            case Rtps.INFO_SRC -> receiver.readInfoSource(cursor);
            case Rtps.INFO_REPLY -> receiver.readInfoReply(cursor);
            case Rtps.INFO_REPLY_IP4 -> receiver.readInfoReplyIp4(cursor);
            default -> true; // PAD, and every submessage that is unknown or another vendor's, is skipped.
        };
    }

    /** Other vendors use its id, and so may another that has no vendor id. What is not Gyre's is skipped. */
    private boolean offerRingNotice() {
        if (receiver.sourceVendorId() == Rtps.VENDOR_GYRE) {
            handOver(ringNotice);
        }
        return true;
    }

    private boolean handOver(EntitySubmessage submessage) {
        if (!submessage.read(cursor)) {
            return false;
        }
        if (receiver.isAddressedHere()) {
            handler.onSubmessage(receiver, submessage);
        }
        return true;
    }
}
