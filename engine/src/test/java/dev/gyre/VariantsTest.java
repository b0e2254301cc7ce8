package dev.gyre;

import static dev.gyre.testing.ScriptedPeer.READER;
import static dev.gyre.testing.ScriptedPeer.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.MessageParser;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.testing.Growing;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.Swapped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Peers that need other bytes than the standard ones: Cyclone DDS 0.10 for keys, and OpenDDS for durations. */
class VariantsTest {
    private static final int OPENDDS = 0x0103;
    private static final int OPENDDS_FLAGS = 0xb005;
    private static final int CYCLONE_VERSION = 0x8007;
    private static final Duration HALF_A_SECOND = Duration.ofMillis(500);

    @Test
    void eachCycloneIsSentAKeyInItsOwnFormAlsoAsARepair() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var writer = participant.writer(participant.topic(Readings.TOPIC, Growing.TYPE), Qos.reliable());
            List<List<byte[]>> heard = new ArrayList<>();
            List<ScriptedPeer> peers = new ArrayList<>();
            for (String version : List.of("0.10.5", "11.0.1")) {
                var peer = new ScriptedPeer(simulation, Rtps.VENDOR_CYCLONE, false);
                heard.add(payloads(peer, data -> data.payloadKind() == PayloadKind.KEY));
                announceCyclone(peer, version);
                peer.announceEndpoint(READER, Growing.TYPE.name(), out -> {
                    ScriptedPeer.reliable(out);
                    out.parameter(Pid.DATA_REPRESENTATION).putInt(1).putShort(2);
                });
                peers.add(peer);
            }

            var sample = new Growing();
            sample.id = 7;
            assertThat(writer.dispose(sample)).isEqualTo(WriteResult.WRITTEN);
            simulation.advanceMillis(20);
            NumberSet missing = new NumberSet().reset(1);
            missing.add(1);
            peers.forEach(
                    peer -> peer.send(out -> out.ackNack(READER, writer.guid().entityId(), missing, 1, false)));

            assertThat(heard.get(0))
                    .map(HexFormat.of()::formatHex)
                    .hasSize(2)
                    .containsOnly("00090000" + "07000000" + "00".repeat(12));
            assertThat(heard.get(1))
                    .map(HexFormat.of()::formatHex)
                    .hasSize(2)
                    .containsOnly("00090000" + "04000000" + "07000000" + "00".repeat(8));
        });
    }

    @ParameterizedTest
    @CsvSource({"0.10.2, 1, 2", "0.9.1, 1, 2", "0.11.0, 2, 1", "11.0.1, 2, 1"})
    void aKeyIsReadInTheOrderOfItsWritersVersion(String version, int first, int second) {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var reader = participant.reader(participant.topic(Readings.TOPIC, Swapped.TYPE), Qos.bestEffort());
            var peer = new ScriptedPeer(simulation, Rtps.VENDOR_CYCLONE);
            announceCyclone(peer, version);
            peer.announceEndpoint(WRITER, Swapped.TYPE.name(), _ -> {});

            var key = new UnsafeBuffer(HexFormat.of().parseHex("00010000" + "01000000" + "02000000"));
            peer.send(message -> {
                int length = MessageWriter.INSTANCE_STATUS_LENGTH + MessageWriter.SENTINEL_LENGTH;
                message.data(EntityId.UNKNOWN, WRITER, 1, PayloadKind.KEY, length, key.capacity());
                message.instanceStatus(0, 0, InlineQos.DISPOSED);
                message.sentinel();
                message.bytes(key, 0, key.capacity());
            });

            List<Integer> disposed = new ArrayList<>();
            reader.poll(
                    new SampleHandler<>() {
                        @Override
                        public void onSample(Swapped.View sample, SampleInfo info) {
                            throw new AssertionError("Only a key was sent");
                        }

                        @Override
                        public void onInstanceState(Swapped.View ended, SampleInfo info) {
                            disposed.addAll(List.of(ended.first(), ended.second()));
                        }
                    },
                    1);
            assertThat(disposed).containsExactly(first, second);
        });
    }

    @ParameterizedTest
    @CsvSource({"3, 500000000", "11, 2147483648"})
    void durationsAreInTheUnitThatOpenDdsAnnounces(int flags, long halfASecond) {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var peer = new ScriptedPeer(simulation, OPENDDS, false);
            List<byte[]> heard = payloads(peer, data -> data.writerId() == EntityId.SUBSCRIPTIONS_WRITER);
            peer.announce(out -> out.parameter(OPENDDS_FLAGS).putInt(flags));
            peer.announceEndpoint(WRITER, out -> {
                out.parameter(Pid.DEADLINE).putInt(0).putInt((int) halfASecond);
                out.parameter(Pid.LIFESPAN).putInt(Integer.MAX_VALUE).putInt(Integer.MAX_VALUE);
                out.parameter(Pid.LIVELINESS).putInt(0).putInt(1).putInt((int) halfASecond);
            });

            Qos offered =
                    participant.discovered(BuiltinTopic.PUBLICATION).getFirst().qos();
            assertThat(offered.deadline()).isEqualTo(HALF_A_SECOND);
            assertThat(offered.lifespan()).isEqualTo(Qos.INFINITE);
            assertThat(offered.livelinessLease()).isEqualTo(HALF_A_SECOND.plusSeconds(1));

            assertThat(Readings.reader(participant, Qos.bestEffort().deadline(HALF_A_SECOND))
                            .matched())
                    .isOne();
            simulation.advanceMillis(20);
            byte[] announcement = heard.getFirst();
            ParameterValue deadline =
                    new ParameterList(new UnsafeBuffer(announcement), 0, announcement.length).require(Pid.DEADLINE);
            assertThat(List.of(deadline.readInt(), deadline.readInt())).containsExactly(0, (int) halfASecond);
        });
    }

    @ParameterizedTest
    @CsvSource({"3, 500000000", "4, 2147483648"})
    void theUnitOfOpenDdsLeaseGoesByItsVersionOfRtps(int minorVersion, long halfASecond) {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var peer = new ScriptedPeer(simulation, OPENDDS);
            peer.announce(out -> {
                out.parameter(Pid.PROTOCOL_VERSION).putOctet(2).putOctet(minorVersion);
                out.parameter(Pid.PARTICIPANT_LEASE_DURATION).putInt(1).putInt((int) halfASecond);
            });
            assertThat(participant.discovered(BuiltinTopic.PARTICIPANT))
                    .filteredOn(found -> found.guid().equals(peer.guid()))
                    .map(ParticipantData::leaseDuration)
                    .containsExactly(HALF_A_SECOND.plusSeconds(1));
        });
    }

    private static void announceCyclone(ScriptedPeer peer, String version) {
        peer.announce(out -> out.parameter(CYCLONE_VERSION)
                .putOctets8(0)
                .putOctets8(0)
                .putInt(0)
                .putString("host/" + version + "/Linux/Linux"));
    }

    /** A list that gains the payload of each such DATA that reaches the peer. */
    private static List<byte[]> payloads(ScriptedPeer peer, Predicate<Data> isWanted) {
        List<byte[]> payloads = new ArrayList<>();
        var parser = new MessageParser(peer.guid().high(), peer.guid().low(), (_, submessage) -> {
            if (submessage instanceof Data data && isWanted.test(data)) {
                byte[] payload = new byte[data.payloadLength()];
                data.buffer().getBytes(data.payloadOffset(), payload);
                payloads.add(payload);
            }
        });
        peer.listenOn(ScriptedPeer.PORT, bytes -> parser.parse(new UnsafeBuffer(bytes), 0, bytes.length));
        return payloads;
    }
}
