package dev.gyre.internal.rtps.wire;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.history.SubmessageLog;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.transport.DatagramSender;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * Packs submessages into as few datagrams as will hold them, with the INFO submessages that they need. One thread uses
 * it at a time, and flushes it before it lets go of the changes that it has put in.
 */
public final class Outbox {
    /** Copying this much costs less than another part to gather. */
    private static final int MAX_COPIED_LENGTH = 1024;

    private final Datagrams datagrams;
    private final MessageWriter message;

    /** What the open datagram has told its receivers so far. */
    private @Nullable Guid destination;

    private long timestampNs;

    private final SubmessageLog.Sink gatherer = this::gather;

    Outbox(Guid source, DatagramSender sender) {
        this.datagrams = new Datagrams(source, sender);
        this.message = datagrams.message();
    }

    /**
     * Adds a change as DATA, or as much of a run of its fragments as one datagram holds.
     *
     * @param reader the reader that it is for, or null for all that the route reaches
     * @return the next fragment to send
     */
    public int change(Route route, @Nullable Guid reader, int writerId, Slot change, int fragment, int lastFragment) {
        return change(route, reader, writerId, change, 0, fragment, lastFragment);
    }

    /** As above, in the form that one reader needs. */
    public int changeFor(Route route, Match reader, int writerId, Slot change, int fragment, int lastFragment) {
        int start = change.offsetFor(reader.peer().variant());
        return change(route, reader.guid(), writerId, change, start, fragment, lastFragment);
    }

    private int change(
            Route route, @Nullable Guid reader, int writerId, Slot change, int start, int fragment, int lastFragment) {
        int readerId = reader == null ? EntityId.UNKNOWN : reader.entityId();
        int inlineQosLength = fragment == 1 ? Fragmentation.inlineQosLength(change) : 0;
        long sn = change.sequenceNumber;
        if (Fragmentation.isWhole(route, change)) {
            int length = BitUtil.align(change.length, Integer.BYTES);
            reserve(route, reader, change, MessageWriter.DATA_HEADER_LENGTH + inlineQosLength + length);
            message.data(readerId, writerId, sn, change.payloadKind, inlineQosLength, length);
            contents(change, inlineQosLength, start, change.length);
            return 2;
        }

        int size = Fragmentation.fragmentSize(route);
        int fitting = (route.maxDatagramLength() - Fragmentation.MAX_HEADERS_LENGTH - inlineQosLength) / size;
        int count = Math.clamp(fitting, 1, lastFragment - fragment + 1);
        int offset = (fragment - 1) * size;
        int length = Math.min(count * size, change.length - offset);
        int padded = BitUtil.align(length, Integer.BYTES);
        reserve(route, reader, change, MessageWriter.DATA_FRAG_HEADER_LENGTH + inlineQosLength + padded);
        message.dataFrag(readerId, writerId, sn, change.payloadKind, inlineQosLength, padded);
        message.fragments(fragment, count, size, change.length);
        contents(change, inlineQosLength, start + offset, length);
        return fragment + count;
    }

    /** Adds a datagram's worth of logged samples, for all that the route reaches, and returns the number of the next. */
    public long logged(Route route, SubmessageLog log, long firstSn, long lastSn) {
        reserve(route, null, SubmessageLog.MAX_SUBMESSAGES_LENGTH);
        return log.send(firstSn, lastSn, datagrams.room(route), gatherer);
    }

    public void flush() {
        datagrams.flush();
    }

    /** It has group info unless the group's number is 0. */
    public void heartbeat(
            Route route, Guid reader, WriterState writer, long firstSn, long lastSn, long groupSn, boolean isFinal) {
        reserve(route, reader, MessageWriter.HEARTBEAT_LENGTH + (groupSn == 0 ? 0 : MessageWriter.GROUP_INFO_LENGTH));
        int count = writer.nextHeartbeatCount();
        if (groupSn == 0) {
            message.heartbeat(reader.entityId(), writer.writerId, firstSn, lastSn, count, isFinal);
        } else {
            message.groupHeartbeat(reader.entityId(), writer.writerId, firstSn, lastSn, count, isFinal);
            message.groupInfo(groupSn);
        }
    }

    public void livelinessHeartbeat(Route route, Guid reader, WriterState writer, long firstSn, long lastSn) {
        reserve(route, reader, MessageWriter.HEARTBEAT_LENGTH);
        message.livelinessHeartbeat(reader.entityId(), writer.writerId, firstSn, lastSn, writer.nextHeartbeatCount());
    }

    public void closingHeartbeat(Route route, Guid reader, WriterState writer, long lastSn) {
        reserve(route, reader, MessageWriter.HEARTBEAT_LENGTH);
        message.closingHeartbeat(reader.entityId(), writer.writerId, lastSn, writer.nextHeartbeatCount());
    }

    /** A GAP always names its reader, since Cyclone DDS ignores one that does not. */
    public void gap(Route route, Guid reader, int writerId, long gapStart, NumberSet gapList) {
        reserve(route, reader, MessageWriter.MAX_SET_SUBMESSAGE_LENGTH);
        message.gap(reader.entityId(), writerId, gapStart, gapList);
    }

    /** Tells a Gyre reader of a change whose audience it is not in. */
    public void gapForOthers(Route route, Guid reader, int writerId, long sn, NumberSet scratch) {
        reserve(route, reader, MessageWriter.MAX_SET_SUBMESSAGE_LENGTH);
        message.gap(reader.entityId(), writerId, sn, scratch.reset(sn + 1), true);
    }

    public void ackNack(Route route, int readerId, Guid writer, NumberSet missing, int count, boolean isFinal) {
        reserve(route, writer, MessageWriter.MAX_SET_SUBMESSAGE_LENGTH);
        message.ackNack(readerId, writer.entityId(), missing, count, isFinal);
    }

    public void nackFrag(Route route, int readerId, Guid writer, long sn, NumberSet missing, int count) {
        reserve(route, writer, MessageWriter.MAX_SET_SUBMESSAGE_LENGTH);
        message.nackFrag(readerId, writer.entityId(), sn, missing, count);
    }

    public void noticeToReader(Match reader, int writerId, DataPath path, long token, int line, int capacity) {
        reserve(reader.route(), reader.guid(), MessageWriter.RING_NOTICE_LENGTH);
        message.ringNotice(reader.guid().entityId(), writerId, false, RingNotices.number(path), token, line, capacity);
    }

    public void noticeToWriter(Route route, int readerId, Guid writer, DataPath path, long token) {
        reserve(route, writer, MessageWriter.RING_NOTICE_LENGTH);
        message.ringNotice(readerId, writer.entityId(), true, RingNotices.number(path), token, 0, 0);
    }

    /** Notes that the change just added was a destination's push, at this position. */
    public void notePush(Pusher pusher, long sequenceNumber, long step) {
        datagrams.notePush(pusher, sequenceNumber, step);
    }

    public long cost() {
        return datagrams.cost();
    }

    /** As {@link #cost()}, of what the datagrams take up on a link. */
    public long wireBytes() {
        return datagrams.wireBytes();
    }

    /** The part of that for which a socket had no room. */
    public long refusedBytes() {
        return datagrams.refusedBytes();
    }

    private void reserve(Route route, @Nullable Guid target, Slot change, int length) {
        reserve(route, target, MessageWriter.INFO_TS_LENGTH + length);
        if (change.sourceTimestampNs != timestampNs) {
            timestampNs = change.sourceTimestampNs;
            message.infoTimestamp(timestampNs);
        }
    }

    private void reserve(Route route, @Nullable Guid target, int length) {
        // Fast DDS does not let an INFO_DST be withdrawn, so what is for everyone starts a new datagram.
        boolean widens = target == null && destination != null;
        if (widens || datagrams.room(route) < length + (narrows(target) ? MessageWriter.INFO_DST_LENGTH : 0)) {
            datagrams.open(route);
            destination = null;
            timestampNs = RtpsTime.NONE;
        }
        if (target != null && narrows(target)) {
            destination = target;
            message.infoDestination(target.high(), target.low());
        }
    }

    private boolean narrows(@Nullable Guid target) {
        return target != null
                && (destination == null
                        || destination.high() != target.high()
                        || (destination.low() ^ target.low()) >>> Integer.SIZE != 0);
    }

    private void contents(Slot change, int inlineQosLength, int offset, int length) {
        if (inlineQosLength > 0) {
            inlineQos(change);
        }
        if (length <= MAX_COPIED_LENGTH) {
            message.bytes(change.buffer(), offset, length);
        } else {
            datagrams.gather(change.buffer().addressOffset() + offset, length);
        }
        if (length % Integer.BYTES != 0) {
            message.zeros(-length & (Integer.BYTES - 1));
        }
    }

    private void gather(long address, int length, long lastTimestampNs) {
        datagrams.gather(address, length);
        timestampNs = lastTimestampNs;
    }

    private void inlineQos(Slot change) {
        if (Fragmentation.namesInstance(change)) {
            message.instanceStatus(change.keyHashHigh, change.keyHashLow, change.statusInfo);
        }
        Slot parameters = change.inlineQos();
        if (parameters != null) {
            message.bytes(parameters.buffer(), 0, parameters.length);
        }
        message.sentinel();
    }
}
