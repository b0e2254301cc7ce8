package dev.gyre.internal.rtps.core;

import dev.gyre.Guid;
import dev.gyre.internal.codec.AckNack;
import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.MessageParser;
import dev.gyre.internal.codec.NackFrag;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.RingNotice;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.history.KeyMap;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.Plane;
import dev.gyre.internal.rtps.reader.StatelessReader;
import dev.gyre.internal.rtps.reader.WriterProxies;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Routes a message's submessages to this core's endpoints, by entity id. */
final class Dispatcher implements MessageParser.Handler {
    private static final int PARTICIPANT_ID = new Guid(0, 0).participant().entityId();

    private final Int2ObjectHashMap<RtpsWriter> writers = new Int2ObjectHashMap<>();
    private final KeyMap<Peer> peers = new KeyMap<>();
    private final Plane plane;
    private final WriterProxies proxies;
    private final MessageParser parser;
    private @Nullable StatelessReader announcements;

    private long nowNs;
    private int sourceKey;
    private boolean isPeerNoted;
    private boolean wasLastForReaders;
    private boolean hasOtherPlane;

    Dispatcher(Guid participant, Plane plane, WriterProxies proxies) {
        this.proxies = proxies;
        this.plane = plane;
        this.parser = new MessageParser(participant.high(), participant.low(), this);
    }

    /** Returns whether the message was well formed. */
    boolean dispatch(DirectBuffer buffer, int offset, int length, int sourceKey, long nowNs) {
        this.nowNs = nowNs;
        this.sourceKey = sourceKey;
        isPeerNoted = false;
        hasOtherPlane = false;
        return parser.parse(buffer, offset, length);
    }

    boolean hasOtherPlane() {
        return hasOtherPlane;
    }

    @Override
    public void onSubmessage(Receiver receiver, EntitySubmessage submessage) {
        int writerId = submessage.writerId();
        wasLastForReaders = false;
        if (!isPeerNoted) {
            notePeer(receiver, writerId != EntityId.SPDP_WRITER);
        }
        if (Plane.of(writerId) != plane) {
            hasOtherPlane = true;
        } else if (isForWriter(submessage)) {
            RtpsWriter writer = writers.get(writerId);
            if (writer != null) {
                writer.onFeedback(receiver, submessage, nowNs);
            }
        } else if (writerId != EntityId.SPDP_WRITER) {
            proxies.dispatch(receiver, submessage, nowNs);
            wasLastForReaders = true;
        } else if (announcements != null && submessage instanceof Data data) {
            announcements.onData(receiver, data, sourceKey);
        }
    }

    @Override
    public boolean tryTake(SampleBatch batch) {
        return wasLastForReaders && proxies.tryPass(batch, nowNs);
    }

    void readAnnouncementsWith(StatelessReader reader) {
        announcements = reader;
    }

    void add(RtpsWriter writer) {
        writers.put(writer.writerId(), writer);
    }

    void remove(RtpsWriter writer) {
        writers.remove(writer.writerId());
    }

    void add(Peer peer) {
        peers.put(peer.guid().high(), peer.guid().low(), peer);
    }

    void remove(Peer peer) {
        peers.remove(peer.guid().high(), peer.guid().low());
    }

    private static boolean isForWriter(EntitySubmessage submessage) {
        return submessage instanceof AckNack
                || submessage instanceof NackFrag
                || (submessage instanceof RingNotice notice && notice.isFromReader());
    }

    private void notePeer(Receiver receiver, boolean isAnswer) {
        isPeerNoted = isAnswer;
        Peer peer = peers.get(receiver.sourceHigh(), receiver.sourceLow(PARTICIPANT_ID));
        if (peer != null) {
            peer.onHeard(nowNs);
            if (isAnswer) {
                peer.onAnswered();
            }
        }
    }
}
