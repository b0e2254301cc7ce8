package dev.gyre.internal.codec;

import dev.gyre.internal.codec.sbe.HeaderDecoder;
import dev.gyre.internal.codec.sbe.InfoDestinationDecoder;
import dev.gyre.internal.codec.sbe.InfoReplyIp4Decoder;
import dev.gyre.internal.codec.sbe.InfoTimestampDecoder;
import dev.gyre.internal.codec.sbe.LocatorDecoder;
import org.agrona.DirectBuffer;

/**
 * The state of the RTPS message receiver, section 8.3.4: what the header and the INFO submessages have said about the
 * submessages that follow. GUID prefixes are held as a GUID's two halves with an entity id of zero.
 */
public final class Receiver {
    private static final int MAX_PORT = 0xffff;

    private final HeaderDecoder header = new HeaderDecoder();
    private final InfoDestinationDecoder destination = new InfoDestinationDecoder();
    private final InfoTimestampDecoder timestamp = new InfoTimestampDecoder();
    private final InfoReplyIp4Decoder replyIp4 = new InfoReplyIp4Decoder();
    private final LocatorDecoder locator = new LocatorDecoder();
    private final long ownHigh;
    private final long ownLow;

    private long sourceHigh;
    private long sourceLow;
    private int sourceVendorId;
    private int sourceMinorVersion;
    private boolean isAddressedHere;
    private long timestampNs;
    private int replyAddress;
    private int replyPort;

    Receiver(long ownHigh, long ownLow) {
        this.ownHigh = ownHigh;
        this.ownLow = ownLow & 0xffff_ffff_0000_0000L;
    }

    /** The first half of every GUID of the sending participant. */
    public long sourceHigh() {
        return sourceHigh;
    }

    /** The second half of the GUID of one of the sending participant's entities. */
    public long sourceLow(int entityId) {
        return sourceLow | Integer.toUnsignedLong(entityId);
    }

    public int sourceVendorId() {
        return sourceVendorId;
    }

    public int sourceMinorVersion() {
        return sourceMinorVersion;
    }

    /** Nanoseconds since 1970, or {@link RtpsTime#NONE}. */
    public long timestampNs() {
        return timestampNs;
    }

    /** The IPv4 address at which the sender wants replies, if {@link #replyPort()} is not 0. */
    public int replyAddress() {
        return replyAddress;
    }

    public int replyPort() {
        return replyPort;
    }

    boolean isAddressedHere() {
        return isAddressedHere;
    }

    boolean readHeader(DirectBuffer buffer, int offset, int length) {
        isAddressedHere = true;
        return length >= HeaderDecoder.BLOCK_LENGTH
                && readSource(buffer, offset)
                && Rtps.octets(header.protocol()) == Rtps.PROTOCOL;
    }

    boolean readInfoSource(SubmessageCursor cursor) {
        return cursor.has(HeaderDecoder.BLOCK_LENGTH) && readSource(cursor.buffer, cursor.position);
    }

    boolean readInfoDestination(SubmessageCursor cursor) {
        if (!cursor.has(InfoDestinationDecoder.BLOCK_LENGTH)) {
            return false;
        }
        destination.wrap(cursor.buffer, cursor.position, InfoDestinationDecoder.BLOCK_LENGTH, 0);
        long high = Rtps.octets(destination.guidPrefixHigh());
        long low = (long) Rtps.octets(destination.guidPrefixLow()) << 32;
        isAddressedHere = (high == 0 && low == 0) || (high == ownHigh && low == ownLow);
        return true;
    }

    boolean readInfoTimestamp(SubmessageCursor cursor) {
        timestampNs = RtpsTime.NONE;
        if (cursor.hasFlag(Rtps.INVALIDATE_FLAG)) {
            return true;
        }
        if (!cursor.next(Block.INFO_TS, timestamp)) {
            return false;
        }
        timestampNs = RtpsTime.timestampNs(timestamp.seconds(), timestamp.fraction());
        return true;
    }

    void timestamp(long nanos) {
        timestampNs = nanos;
    }

    boolean readInfoReplyIp4(SubmessageCursor cursor) {
        if (!cursor.next(Block.INFO_REPLY_IP4, replyIp4)) {
            return false;
        }
        replyPort = 0;
        offerReplyLocator(replyIp4.address(), replyIp4.port());
        return !cursor.hasFlag(Rtps.MULTICAST_FLAG) || cursor.has(Block.INFO_REPLY_IP4.length);
    }

    /** Replies go by unicast, so the multicast list is only checked. */
    boolean readInfoReply(SubmessageCursor cursor) {
        long unicastLocators = readLocatorCount(cursor);
        replyPort = 0;
        for (long i = 0; i < unicastLocators && cursor.next(Block.LOCATOR, locator); i++) {
            if (locator.kind() == Rtps.LOCATOR_KIND_UDP_V4) {
                offerReplyLocator(Rtps.octets(locator.addressLow()), locator.port());
            }
        }
        return unicastLocators >= 0 && (!cursor.hasFlag(Rtps.MULTICAST_FLAG) || readLocatorCount(cursor) >= 0);
    }

    /** Negative if the submessage is too short for the list. */
    private static long readLocatorCount(SubmessageCursor cursor) {
        if (!cursor.has(Integer.BYTES)) {
            return -1;
        }
        long count = Integer.toUnsignedLong(cursor.nextInt());
        return cursor.has(count * Block.LOCATOR.length) ? count : -1;
    }

    private void offerReplyLocator(int address, long port) {
        if (replyPort == 0 && address != 0 && port <= MAX_PORT) {
            replyAddress = address;
            replyPort = (int) port;
        }
    }

    private boolean readSource(DirectBuffer buffer, int offset) {
        header.wrap(buffer, offset, HeaderDecoder.BLOCK_LENGTH, 0);
        sourceHigh = Rtps.octets(header.guidPrefixHigh());
        sourceLow = (long) Rtps.octets(header.guidPrefixLow()) << 32;
        sourceVendorId = Short.toUnsignedInt(Short.reverseBytes(header.vendorId()));
        sourceMinorVersion = header.minorVersion();
        timestampNs = RtpsTime.NONE;
        replyPort = 0;
        return header.majorVersion() == Rtps.MAJOR_VERSION;
    }
}
