package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.AckNackEncoder;
import dev.gyre.internal.codec.sbe.DataEncoder;
import dev.gyre.internal.codec.sbe.FragmentsEncoder;
import dev.gyre.internal.codec.sbe.GapEncoder;
import dev.gyre.internal.codec.sbe.GroupInfoEncoder;
import dev.gyre.internal.codec.sbe.HeaderEncoder;
import dev.gyre.internal.codec.sbe.HeartbeatEncoder;
import dev.gyre.internal.codec.sbe.HeartbeatFragEncoder;
import dev.gyre.internal.codec.sbe.InfoDestinationEncoder;
import dev.gyre.internal.codec.sbe.InfoReplyIp4Encoder;
import dev.gyre.internal.codec.sbe.InfoTimestampEncoder;
import dev.gyre.internal.codec.sbe.LocatorEncoder;
import dev.gyre.internal.codec.sbe.NackFragEncoder;
import dev.gyre.internal.codec.sbe.RingNoticeEncoder;
import dev.gyre.internal.codec.sbe.SubmessageHeaderEncoder;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Appends RTPS headers and submessages to a buffer, in either byte order. DATA and DATA_FRAG are told the lengths of
 * their inline QoS and payload, which the caller then appends, or gathers from elsewhere.
 */
public final class MessageWriter {
    private static final int SUBMESSAGE_HEADER = SubmessageHeaderEncoder.BLOCK_LENGTH;

    public static final int HEADER_LENGTH = HeaderEncoder.BLOCK_LENGTH;
    public static final int INFO_TS_LENGTH = SUBMESSAGE_HEADER + InfoTimestampEncoder.BLOCK_LENGTH;
    public static final int INFO_DST_LENGTH = SUBMESSAGE_HEADER + InfoDestinationEncoder.BLOCK_LENGTH;
    public static final int RING_NOTICE_LENGTH = SubmessageHeaderEncoder.BLOCK_LENGTH + RingNoticeEncoder.BLOCK_LENGTH;
    public static final int HEARTBEAT_LENGTH = SUBMESSAGE_HEADER + HeartbeatEncoder.BLOCK_LENGTH;
    public static final int GROUP_INFO_LENGTH = GroupInfoEncoder.BLOCK_LENGTH;
    public static final int DATA_HEADER_LENGTH = SUBMESSAGE_HEADER + DataEncoder.BLOCK_LENGTH;
    public static final int DATA_FRAG_HEADER_LENGTH = DATA_HEADER_LENGTH + FragmentsEncoder.BLOCK_LENGTH;
    public static final int SENTINEL_LENGTH = ParameterCursor.HEADER_LENGTH;
    public static final int INSTANCE_STATUS_LENGTH =
            2 * ParameterCursor.HEADER_LENGTH + InlineQos.KEY_HASH_LENGTH + InlineQos.STATUS_INFO_LENGTH;

    /** The longest GAP, ACKNACK or NACK_FRAG. */
    public static final int MAX_SET_SUBMESSAGE_LENGTH =
            SUBMESSAGE_HEADER + GapEncoder.BLOCK_LENGTH + NumberSet.MAX_BITS / Byte.SIZE;

    private final HeaderEncoder header = new HeaderEncoder();
    private final SubmessageHeaderEncoder submessage = new SubmessageHeaderEncoder();
    private final InfoTimestampEncoder timestamp = new InfoTimestampEncoder();
    private final InfoDestinationEncoder destination = new InfoDestinationEncoder();
    private final InfoReplyIp4Encoder replyIp4 = new InfoReplyIp4Encoder();
    private final LocatorEncoder locator = new LocatorEncoder();
    private final DataEncoder data = new DataEncoder();
    private final FragmentsEncoder fragments = new FragmentsEncoder();
    private final HeartbeatEncoder heartbeat = new HeartbeatEncoder();
    private final HeartbeatFragEncoder heartbeatFrag = new HeartbeatFragEncoder();
    private final GroupInfoEncoder groupInfo = new GroupInfoEncoder();
    private final GapEncoder gap = new GapEncoder();
    private final AckNackEncoder ackNack = new AckNackEncoder();
    private final NackFragEncoder nackFrag = new NackFragEncoder();
    private final RingNoticeEncoder ringNotice = new RingNoticeEncoder();
    private final MutableDirectBuffer buffer;
    private final ByteOrder order;
    private int position;

    public MessageWriter(MutableDirectBuffer buffer, ByteOrder order) {
        this.buffer = buffer;
        this.order = order;
    }

    public int position() {
        return position;
    }

    public void rewind() {
        position = 0;
    }

    /** Starts a message from the participant whose GUID has these halves. */
    public void header(long guidHigh, long guidLow) {
        source(Rtps.PROTOCOL, guidHigh, guidLow);
    }

    public void infoSource(long guidHigh, long guidLow) {
        begin(Rtps.INFO_SRC, 0, HEADER_LENGTH);
        source(0, guidHigh, guidLow);
    }

    public void infoDestination(long guidHigh, long guidLow) {
        begin(Rtps.INFO_DST, 0, InfoDestinationEncoder.BLOCK_LENGTH);
        destination
                .wrap(buffer, position)
                .guidPrefixHigh(Rtps.octets(guidHigh))
                .guidPrefixLow(Rtps.octets(Rtps.high(guidLow)));
        position += InfoDestinationEncoder.BLOCK_LENGTH;
    }

    /** {@link RtpsTime#NONE} withdraws the timestamp. */
    public void infoTimestamp(long timestampNs) {
        if (timestampNs == RtpsTime.NONE) {
            begin(Rtps.INFO_TS, Rtps.INVALIDATE_FLAG, 0);
            return;
        }
        begin(Rtps.INFO_TS, 0, Block.INFO_TS.length);
        timestamp
                .wrap(buffer, position)
                .seconds(RtpsTime.seconds(timestampNs))
                .fraction(RtpsTime.fraction(timestampNs));
        complete(Block.INFO_TS);
    }

    public void infoReply(int ipv4, int port) {
        begin(Rtps.INFO_REPLY, 0, Integer.BYTES + Block.LOCATOR.length);
        putInt(1);
        locator.wrap(buffer, position)
                .kind(Rtps.LOCATOR_KIND_UDP_V4)
                .port(port)
                .addressHigh(0)
                .addressMiddle(0)
                .addressLow(Rtps.octets(ipv4));
        complete(Block.LOCATOR);
    }

    public void infoReplyIp4(int ipv4, int port) {
        begin(Rtps.INFO_REPLY_IP4, 0, Block.INFO_REPLY_IP4.length);
        replyIp4.wrap(buffer, position).address(ipv4).port(port);
        complete(Block.INFO_REPLY_IP4);
    }

    public void pad(int length) {
        begin(Rtps.PAD, 0, length);
        zeros(length);
    }

    public void data(int readerId, int writerId, long sn, PayloadKind kind, int inlineQosLength, int payloadLength) {
        int flags = switch (kind) {
            case DATA -> Rtps.DATA_FLAG;
            case KEY -> Rtps.KEY_FLAG;
            case NONE -> 0;
        };
        begin(Rtps.DATA, flags | inlineQosFlag(inlineQosLength), Block.DATA.length + inlineQosLength + payloadLength);
        dataBlock(readerId, writerId, sn, 0);
    }

    /** {@link #fragments} must come next. */
    public void dataFrag(
            int readerId, int writerId, long sn, PayloadKind kind, int inlineQosLength, int payloadLength) {
        int flags = (kind == PayloadKind.KEY ? Rtps.FRAG_KEY_FLAG : 0) | inlineQosFlag(inlineQosLength);
        begin(Rtps.DATA_FRAG, flags, Block.DATA.length + Block.FRAGMENTS.length + inlineQosLength + payloadLength);
        dataBlock(readerId, writerId, sn, Block.FRAGMENTS.length);
    }

    public void fragments(int startingNum, int count, int fragmentSize, int sampleSize) {
        fragments
                .wrap(buffer, position)
                .fragmentStartingNum(startingNum)
                .fragmentsInSubmessage(count)
                .fragmentSize(fragmentSize)
                .sampleSize(sampleSize);
        complete(Block.FRAGMENTS);
    }

    /** The two inline parameters that dispose or unregister an instance. */
    public void instanceStatus(long keyHashHigh, long keyHashLow, int statusInfo) {
        parameterHeader(Pid.KEY_HASH, InlineQos.KEY_HASH_LENGTH);
        buffer.putLong(position, keyHashHigh, ByteOrder.BIG_ENDIAN);
        buffer.putLong(position + Long.BYTES, keyHashLow, ByteOrder.BIG_ENDIAN);
        position += InlineQos.KEY_HASH_LENGTH;
        parameterHeader(Pid.STATUS_INFO, InlineQos.STATUS_INFO_LENGTH);
        buffer.putInt(position, statusInfo, ByteOrder.BIG_ENDIAN);
        position += InlineQos.STATUS_INFO_LENGTH;
    }

    public void sentinel() {
        parameterHeader(Pid.SENTINEL, 0);
    }

    public void bytes(DirectBuffer source, int offset, int length) {
        buffer.putBytes(position, source, offset, length);
        position += length;
    }

    public void zeros(int length) {
        buffer.setMemory(position, length, (byte) 0);
        position += length;
    }

    public void heartbeat(int readerId, int writerId, long firstSn, long lastSn, int count, boolean isFinal) {
        begin(Rtps.HEARTBEAT, isFinal ? Rtps.FINAL_FLAG : 0, Block.HEARTBEAT.length);
        heartbeatBlock(readerId, writerId, firstSn, lastSn, count);
    }

    /** A HEARTBEAT that asserts the writer's liveliness, and asks for no answer. */
    public void livelinessHeartbeat(int readerId, int writerId, long firstSn, long lastSn, int count) {
        begin(Rtps.HEARTBEAT, Rtps.FINAL_FLAG | Rtps.LIVELINESS_FLAG, Block.HEARTBEAT.length);
        heartbeatBlock(readerId, writerId, firstSn, lastSn, count);
    }

    /** As {@link Heartbeat#isClosing()}. It starts at 1, so that a reader which ignores the flag skips nothing. */
    public void closingHeartbeat(int readerId, int writerId, long lastSn, int count) {
        begin(Rtps.HEARTBEAT, Rtps.FINAL_FLAG | Rtps.CLOSING_FLAG, Block.HEARTBEAT.length);
        heartbeatBlock(readerId, writerId, 1, lastSn, count);
    }

    /** {@link #groupInfo} must come next. */
    public void groupHeartbeat(int readerId, int writerId, long firstSn, long lastSn, int count, boolean isFinal) {
        int flags = Rtps.GROUP_INFO_FLAG | (isFinal ? Rtps.FINAL_FLAG : 0);
        begin(Rtps.HEARTBEAT, flags, Block.HEARTBEAT.length + Block.GROUP_INFO.length);
        heartbeatBlock(readerId, writerId, firstSn, lastSn, count);
    }

    /** It claims the widest range for the writer's own changes, and gives no digest of the group's writers. */
    public void groupInfo(long currentGsn) {
        groupInfo
                .wrap(buffer, position)
                .currentGsnHigh(Rtps.high(currentGsn))
                .currentGsnLow(Rtps.low(currentGsn))
                .firstGsnHigh(0)
                .firstGsnLow(1)
                .lastGsnHigh(Rtps.high(currentGsn))
                .lastGsnLow(Rtps.low(currentGsn))
                .writerSet(0)
                .secureWriterSet(0);
        complete(Block.GROUP_INFO);
    }

    private void heartbeatBlock(int readerId, int writerId, long firstSn, long lastSn, int count) {
        heartbeat
                .wrap(buffer, position)
                .readerId(Rtps.octets(readerId))
                .writerId(Rtps.octets(writerId))
                .firstSnHigh(Rtps.high(firstSn))
                .firstSnLow(Rtps.low(firstSn))
                .lastSnHigh(Rtps.high(lastSn))
                .lastSnLow(Rtps.low(lastSn))
                .count(count);
        complete(Block.HEARTBEAT);
    }

    public void heartbeatFrag(int readerId, int writerId, long sn, int lastFragmentNum, int count) {
        begin(Rtps.HEARTBEAT_FRAG, 0, Block.HEARTBEAT_FRAG.length);
        heartbeatFrag
                .wrap(buffer, position)
                .readerId(Rtps.octets(readerId))
                .writerId(Rtps.octets(writerId))
                .writerSnHigh(Rtps.high(sn))
                .writerSnLow(Rtps.low(sn))
                .lastFragmentNum(lastFragmentNum)
                .count(count);
        complete(Block.HEARTBEAT_FRAG);
    }

    public void gap(int readerId, int writerId, long gapStart, NumberSet gapList) {
        gap(readerId, writerId, gapStart, gapList, false);
    }

    /** See {@link Gap#isForOthers}. */
    public void gap(int readerId, int writerId, long gapStart, NumberSet gapList, boolean isForOthers) {
        begin(Rtps.GAP, isForOthers ? Rtps.FOR_OTHERS_FLAG : 0, Block.GAP.length + gapList.words() * Integer.BYTES);
        gap.wrap(buffer, position)
                .readerId(Rtps.octets(readerId))
                .writerId(Rtps.octets(writerId))
                .gapStartHigh(Rtps.high(gapStart))
                .gapStartLow(Rtps.low(gapStart))
                .bitmapBaseHigh(Rtps.high(gapList.base()))
                .bitmapBaseLow(Rtps.low(gapList.base()))
                .numBits(gapList.numBits());
        complete(Block.GAP);
        bitmap(gapList);
    }

    public void ackNack(int readerId, int writerId, NumberSet missing, int count, boolean isFinal) {
        int length = Block.ACKNACK.length + (missing.words() + 1) * Integer.BYTES;
        begin(Rtps.ACKNACK, isFinal ? Rtps.FINAL_FLAG : 0, length);
        ackNack.wrap(buffer, position)
                .readerId(Rtps.octets(readerId))
                .writerId(Rtps.octets(writerId))
                .bitmapBaseHigh(Rtps.high(missing.base()))
                .bitmapBaseLow(Rtps.low(missing.base()))
                .numBits(missing.numBits());
        complete(Block.ACKNACK);
        bitmap(missing);
        putInt(count);
    }

    public void nackFrag(int readerId, int writerId, long sn, NumberSet missing, int count) {
        begin(Rtps.NACK_FRAG, 0, Block.NACK_FRAG.length + (missing.words() + 1) * Integer.BYTES);
        nackFrag.wrap(buffer, position)
                .readerId(Rtps.octets(readerId))
                .writerId(Rtps.octets(writerId))
                .writerSnHigh(Rtps.high(sn))
                .writerSnLow(Rtps.low(sn))
                .bitmapBase(missing.base())
                .numBits(missing.numBits());
        complete(Block.NACK_FRAG);
        bitmap(missing);
        putInt(count);
    }

    public void ringNotice(
            int readerId, int writerId, boolean isFromReader, int path, long token, int line, int capacity) {
        begin(Rtps.RING_NOTICE, isFromReader ? Rtps.FROM_READER_FLAG : 0, Block.RING_NOTICE.length);
        ringNotice
                .wrap(buffer, position)
                .readerId(Rtps.octets(readerId))
                .writerId(Rtps.octets(writerId))
                .token(token)
                .path(path)
                .line(line)
                .capacity(capacity);
        complete(Block.RING_NOTICE);
    }

    private void source(int protocol, long guidHigh, long guidLow) {
        header.wrap(buffer, position)
                .protocol(Rtps.octets(protocol))
                .majorVersion((short) Rtps.MAJOR_VERSION)
                .minorVersion((short) Rtps.MINOR_VERSION)
                .vendorId(Short.reverseBytes((short) Rtps.VENDOR_GYRE))
                .guidPrefixHigh(Rtps.octets(guidHigh))
                .guidPrefixLow(Rtps.octets(Rtps.high(guidLow)));
        position += HEADER_LENGTH;
    }

    private void begin(int submessageId, int flags, int length) {
        int endianness = order == ByteOrder.LITTLE_ENDIAN ? Rtps.ENDIANNESS_FLAG : 0;
        submessage
                .wrap(buffer, position)
                .submessageId((short) submessageId)
                .flags((short) (flags | endianness))
                .octetsToNextHeader(length);
        complete(Block.SUBMESSAGE_HEADER);
    }

    private void dataBlock(int readerId, int writerId, long sn, int furtherLength) {
        data.wrap(buffer, position)
                .extraFlags((short) 0)
                .octetsToInlineQos(Block.DATA.length - DataEncoder.readerIdEncodingOffset() + furtherLength)
                .readerId(Rtps.octets(readerId))
                .writerId(Rtps.octets(writerId))
                .writerSnHigh(Rtps.high(sn))
                .writerSnLow(Rtps.low(sn));
        complete(Block.DATA);
    }

    private static int inlineQosFlag(int inlineQosLength) {
        return inlineQosLength == 0 ? 0 : Rtps.INLINE_QOS_FLAG;
    }

    private void complete(Block block) {
        if (order == ByteOrder.BIG_ENDIAN) {
            block.swap(buffer, position);
        }
        position += block.length;
    }

    private void bitmap(NumberSet set) {
        for (int i = 0; i < set.words(); i++) {
            putInt(set.word(i));
        }
    }

    private void parameterHeader(int parameterId, int length) {
        buffer.putShort(position, (short) parameterId, order);
        buffer.putShort(position + Short.BYTES, (short) length, order);
        position += ParameterCursor.HEADER_LENGTH;
    }

    private void putInt(int value) {
        buffer.putInt(position, value, order);
        position += Integer.BYTES;
    }
}
