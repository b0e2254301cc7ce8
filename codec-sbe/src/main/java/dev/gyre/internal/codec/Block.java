package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.AckNackDecoder;
import dev.gyre.internal.codec.sbe.DataDecoder;
import dev.gyre.internal.codec.sbe.FragmentsDecoder;
import dev.gyre.internal.codec.sbe.GapDecoder;
import dev.gyre.internal.codec.sbe.GroupInfoDecoder;
import dev.gyre.internal.codec.sbe.HeartbeatDecoder;
import dev.gyre.internal.codec.sbe.HeartbeatFragDecoder;
import dev.gyre.internal.codec.sbe.InfoReplyIp4Decoder;
import dev.gyre.internal.codec.sbe.InfoTimestampDecoder;
import dev.gyre.internal.codec.sbe.LocatorDecoder;
import dev.gyre.internal.codec.sbe.NackFragDecoder;
import dev.gyre.internal.codec.sbe.RingNoticeDecoder;
import dev.gyre.internal.codec.sbe.SubmessageHeaderDecoder;
import org.agrona.MutableDirectBuffer;

/**
 * Where a fixed block has numbers, which unlike its octet arrays follow the submessage's byte order. Swapping them lets
 * the little-endian flyweights serve both orders.
 */
enum Block {
    SUBMESSAGE_HEADER(SubmessageHeaderDecoder.BLOCK_LENGTH, "--s"),
    ACKNACK(AckNackDecoder.BLOCK_LENGTH, "--------iii"),
    HEARTBEAT(HeartbeatDecoder.BLOCK_LENGTH, "--------iiiii"),
    GROUP_INFO(GroupInfoDecoder.BLOCK_LENGTH, "iiiiii"),
    GAP(GapDecoder.BLOCK_LENGTH, "--------iiiii"),
    INFO_TS(InfoTimestampDecoder.BLOCK_LENGTH, "ii"),
    INFO_REPLY_IP4(InfoReplyIp4Decoder.BLOCK_LENGTH, "ii"),
    LOCATOR(LocatorDecoder.BLOCK_LENGTH, "ii"),
    NACK_FRAG(NackFragDecoder.BLOCK_LENGTH, "--------iiii"),
    HEARTBEAT_FRAG(HeartbeatFragDecoder.BLOCK_LENGTH, "--------iiii"),
    DATA(DataDecoder.BLOCK_LENGTH, "--s--------ii"),
    FRAGMENTS(FragmentsDecoder.BLOCK_LENGTH, "issi"),
    RING_NOTICE(RingNoticeDecoder.BLOCK_LENGTH, "----------------iii");

    static final int MAX_LENGTH = 32;

    final int length;

    /** From the block's start: {@code -} is an octet, {@code s} a 16-bit number and {@code i} a 32-bit one. */
    private final String fields;

    Block(int length, String fields) {
        this.length = length;
        this.fields = fields;
    }

    void swap(MutableDirectBuffer buffer, int offset) {
        int at = offset;
        for (int i = 0; i < fields.length(); i++) {
            switch (fields.charAt(i)) {
                case 's' -> {
                    buffer.putShort(at, Short.reverseBytes(buffer.getShort(at)));
                    at += Short.BYTES;
                }
                case 'i' -> {
                    buffer.putInt(at, Integer.reverseBytes(buffer.getInt(at)));
                    at += Integer.BYTES;
                }
                default -> at++;
            }
        }
    }
}
