package dev.gyre.fuzz;

import static dev.gyre.testing.ScriptedPeer.READER;
import static dev.gyre.testing.ScriptedPeer.WRITER;
import static dev.gyre.testing.ScriptedPeer.data;
import static dev.gyre.testing.ScriptedPeer.fragments;
import static dev.gyre.testing.ScriptedPeer.serialize;

import dev.gyre.Guid;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/** What a peer may well say to a {@link Conversation}: every submessage, on the built-in endpoints too. */
final class Scripts {
    static final int GROUP_WRITER = EntityId.writer(4, true);
    static final int OWNING_WRITER = EntityId.writer(5, true);

    private static final byte[] SMALL = serialize(Readings.reading(1, 7, 5));
    private static final byte[] LARGE = serialize(Readings.reading(2, 8, 70));
    private static final int ANY = EntityId.UNKNOWN;

    private Scripts() {}

    /** Each script is a few messages. */
    static List<List<Consumer<MessageWriter>>> of(ScriptedPeer peer, Guid durableWriter) {
        int ownWriter = durableWriter.entityId();
        Guid newcomer = peer.guid().withEntityId(EntityId.writer(9, true));
        byte[] endpoint = ScriptedPeer.keyed(Pid.ENDPOINT_GUID, newcomer)
                .parameter(Pid.TOPIC_NAME)
                .putString(Readings.TOPIC)
                .parameter(Pid.TYPE_NAME)
                .putString(Reading.TYPE.name())
                .finish();
        return List.of(
                List.of(
                        out -> out.heartbeat(ANY, WRITER, 1, 3, 1, false),
                        out -> {
                            out.infoDestination(durableWriter.high(), durableWriter.low());
                            out.infoTimestamp(1L << 60);
                            data(out, WRITER, 2, SMALL);
                        },
                        out -> out.gap(ANY, WRITER, 1, new NumberSet().reset(2).add(3))),
                List.of(
                        out -> fragments(out, WRITER, 1, LARGE, 32, 2, 2),
                        out -> out.heartbeatFrag(ANY, WRITER, 1, 3, 1),
                        out -> fragments(out, WRITER, 1, LARGE, 32, 1, 1)),
                List.of(out -> data(out, WRITER, 1, SMALL), out -> farewell(out, WRITER, 2, new Guid(1L << 32, 0))),
                List.of(
                        out -> data(out, OWNING_WRITER, 1, SMALL),
                        out -> data(out, OWNING_WRITER, 2, SMALL),
                        out -> out.livelinessHeartbeat(ANY, OWNING_WRITER, 1, 2, 1)),
                List.of(out -> inSet(out, 1, 1), out -> inSet(out, 2, 0), out -> {
                    out.groupHeartbeat(ANY, GROUP_WRITER, 1, 2, 1, false);
                    out.groupInfo(2);
                }),
                List.of(
                        out -> out.ackNack(
                                READER, ownWriter, new NumberSet().reset(1).add(1), 1, false),
                        out -> out.nackFrag(
                                READER, ownWriter, 2, new NumberSet().reset(1).add(2), 1),
                        out -> out.ackNack(READER, ownWriter, new NumberSet().reset(3), 2, true)),
                List.of(out -> {
                    out.infoSource(peer.guid().high(), peer.guid().low());
                    out.infoReply(peer.ipv4(), ScriptedPeer.PORT);
                    out.infoReplyIp4(peer.ipv4(), ScriptedPeer.PORT);
                    out.pad(4);
                    out.ringNotice(READER, ownWriter, true, 0, 1, 0, 0);
                    out.ringNotice(ANY, WRITER, false, 0, 1, 0, 16);
                }),
                List.of(
                        out -> data(out, EntityId.PUBLICATIONS_WRITER, 4, endpoint),
                        out -> data(out, newcomer.entityId(), 1, SMALL),
                        out -> farewell(out, EntityId.PUBLICATIONS_WRITER, 5, newcomer)),
                List.of(
                        out -> out.heartbeat(ANY, EntityId.SUBSCRIPTIONS_WRITER, 1, 3, 1, false),
                        out -> fragments(out, EntityId.SUBSCRIPTIONS_WRITER, 3, endpoint, 32, 1, 1),
                        out -> out.ackNack(
                                ANY,
                                EntityId.PUBLICATIONS_WRITER,
                                new NumberSet().reset(1).add(1),
                                1,
                                false)),
                List.of(
                        out -> data(out, EntityId.SPDP_WRITER, 2, peer.announcement(_ -> {})),
                        out -> farewell(out, EntityId.SPDP_WRITER, 3, peer.guid())));
    }

    private static void farewell(MessageWriter out, int writerId, long sn, Guid key) {
        out.data(
                ANY,
                writerId,
                sn,
                PayloadKind.NONE,
                MessageWriter.INSTANCE_STATUS_LENGTH + MessageWriter.SENTINEL_LENGTH,
                0);
        out.instanceStatus(key.high(), key.low(), InlineQos.DISPOSED | InlineQos.UNREGISTERED);
        out.sentinel();
    }

    private static void inSet(MessageWriter out, long sn, long setSn) {
        var list = new UnsafeBuffer(new byte[64]);
        int length = InlineQos.putSequenceNumber(list, 0, Pid.GROUP_SEQ_NUM, sn);
        length = InlineQos.putSequenceNumber(list, length, Pid.COHERENT_SET, setSn);
        length = InlineQos.putSequenceNumber(list, length, Pid.GROUP_COHERENT_SET, setSn);
        out.data(ANY, GROUP_WRITER, sn, PayloadKind.DATA, length + MessageWriter.SENTINEL_LENGTH, SMALL.length);
        out.bytes(list, 0, length);
        out.sentinel();
        out.bytes(new UnsafeBuffer(SMALL), 0, SMALL.length);
    }
}
