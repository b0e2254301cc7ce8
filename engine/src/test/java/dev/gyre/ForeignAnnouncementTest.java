package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.writer;
import static dev.gyre.testing.ScriptedPeer.DISCOVERY_SOCKET;
import static dev.gyre.testing.ScriptedPeer.READER;
import static dev.gyre.testing.ScriptedPeer.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import dev.gyre.testing.Datagram;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What discovery makes of other vendors' announcements. */
class ForeignAnnouncementTest {
    private static final int TYPE_INFORMATION = 0x0075;

    static Stream<Named<Consumer<ParameterListWriter>>> unmetRequests() {
        return Stream.of(
                Named.of("deadline", out -> out.parameter(Pid.DEADLINE).putDurationNs(35_000)),
                Named.of(
                        "liveliness kind",
                        out -> out.parameter(Pid.LIVELINESS).putInt(2).putDurationNs(Long.MAX_VALUE)),
                Named.of(
                        "liveliness lease",
                        out -> out.parameter(Pid.LIVELINESS).putInt(0).putDurationNs(1_000_000)),
                Named.of("ownership", out -> out.parameter(Pid.OWNERSHIP).putInt(1)),
                Named.of(
                        "destination order",
                        out -> out.parameter(Pid.DESTINATION_ORDER).putInt(1)),
                Named.of(
                        "presentation",
                        out -> out.parameter(Pid.PRESENTATION)
                                .putInt(0)
                                .putOctet(1)
                                .putOctet(0)),
                Named.of(
                        "representation",
                        out -> out.parameter(Pid.DATA_REPRESENTATION).putInt(1).putShort(1)));
    }

    static Stream<Named<Consumer<ParameterListWriter>>> faults() {
        return Stream.of(
                Named.of("mandatory and unknown", out -> out.parameter(0x4fff).putInt(0)),
                Named.of("short", out -> out.parameter(Pid.DURABILITY)),
                Named.of(
                        "no such kind",
                        out -> out.parameter(Pid.RELIABILITY).putInt(9).putDurationNs(0)),
                Named.of(
                        "endless sequence",
                        out -> out.parameter(Pid.PARTITION).putInt(-1).putString("a")),
                Named.of(
                        "huge string",
                        out -> out.parameter(Pid.PARTITION).putInt(1).putInt(Integer.MAX_VALUE)));
    }

    @ParameterizedTest
    @MethodSource("unmetRequests")
    void aRequestThatTheDefaultsDoNotMeetIsIncompatible(Consumer<ParameterListWriter> request) {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable());
            ScriptedPeer.announced(simulation).announceEndpoint(READER, request);
            assertThat(writer.matched()).isZero();
            assertThat(writer.metrics().count(Counter.INCOMPATIBLE_PEERS)).isOne();
        });
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aBadAnnouncementIsCountedAndTheNextOneRead(Consumer<ParameterListWriter> fault) {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var writer = writer(participant, Qos.reliable());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(READER, fault);
            assertThat(writer.matched()).isZero();
            assertThat(participant.metrics().count(Counter.ANNOUNCEMENTS_REJECTED))
                    .isOne();
            peer.announceEndpoint(ScriptedPeer.OTHER_READER, _ -> {});
            assertThat(writer.matched()).isOne();
        });
    }

    @Test
    void unlessTheySayOtherwiseWritersAreReliableReadersBestEffortAndBothVolatile() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(WRITER, _ -> {});
            peer.announceEndpoint(READER, _ -> {});

            Qos offered =
                    participant.discovered(BuiltinTopic.PUBLICATION).getFirst().qos();
            Qos requested =
                    participant.discovered(BuiltinTopic.SUBSCRIPTION).getFirst().qos();
            assertThat(offered.reliability()).isEqualTo(Reliability.RELIABLE);
            assertThat(requested.reliability()).isEqualTo(Reliability.BEST_EFFORT);
            assertThat(List.of(offered.durability(), requested.durability())).containsOnly(Durability.VOLATILE);
        });
    }

    @Test
    void privateParametersAndUnreadableTypeInformationAreSkipped() {
        Simulation.run(simulation -> {
            var reader = reader(simulation.participant(), Qos.reliable());
            var peer = new ScriptedPeer(simulation, 0x0199);
            peer.announce(out -> out.parameter(Pid.CYCLONE_RECEIVE_BUFFER_SIZE)
                    .parameter(0xc007)
                    .putInt(1));
            peer.announceEndpoint(
                    WRITER,
                    out -> out.parameter(TYPE_INFORMATION)
                            .putInt(-1)
                            .parameter(0x8007)
                            .putString("x"));
            assertThat(reader.matched()).isOne();
        });
    }

    @Test
    void aPeerThatBrieflyOffersOnlyItsLoopbackKeepsItsMatchesAndItsRoute() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.bestEffort());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(READER, _ -> {});

            peer.offerDataAt(0x7f00_0001);
            peer.announce(_ -> {});

            assertThat(writer.matched()).isOne();
            Readings.write(writer, 0, 1);
            simulation.advanceMillis(1);
            assertThat(peer.heard()).containsExactly("DATA 1");
        });
    }

    @Test
    void aPeerOfAnotherDomainIsIgnoredEvenOnOurPort() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            new ScriptedPeer(simulation, 0x0199)
                    .announce(out -> out.parameter(Pid.DOMAIN_ID).putInt(5));
            assertThat(participant.discovered(BuiltinTopic.PARTICIPANT)).hasSize(1);
        });
    }

    @Test
    void anAnnouncementMayComeInFragments() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var peer = new ScriptedPeer(simulation, 0x0199);
            byte[] payload =
                    peer.announcement(out -> out.parameter(Pid.USER_DATA).putOctetSequence(new byte[2000]));
            for (int number : new int[] {2, 1, 3}) {
                peer.send(
                        DISCOVERY_SOCKET,
                        m -> ScriptedPeer.fragments(m, EntityId.SPDP_WRITER, 1, payload, 1024, number, 1));
            }
            assertThat(participant
                            .discovered(BuiltinTopic.PARTICIPANT)
                            .getLast()
                            .userData())
                    .hasSize(2000);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anyTrafficRenewsALease(boolean byData) {
        Simulation.run(simulation -> {
            var reader = reader(simulation.participant(), Qos.bestEffort());
            var peer = new ScriptedPeer(simulation, 0x0199);
            Consumer<ParameterListWriter> lease = out ->
                    out.parameter(Pid.PARTICIPANT_LEASE_DURATION).putInt(10).putInt(0);
            peer.announce(lease);
            peer.announceEndpoint(WRITER, _ -> {});
            for (long sn = 1; sn <= 10; sn++) {
                simulation.advance(Duration.ofSeconds(9));
                assertThat(reader.matched()).isOne();
                if (byData) {
                    peer.sendData(sn);
                } else {
                    peer.announce(lease);
                }
            }
            simulation.advance(Duration.ofSeconds(11));
            assertThat(reader.matched()).isZero();
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFarewellNeedsOnlyAKeyHashOrOnlyASerializedKey(boolean byHash) {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var reader = reader(participant, Qos.reliable());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(WRITER, _ -> {});

            Guid writer = peer.guid().withEntityId(WRITER);
            peer.send(
                    DISCOVERY_SOCKET,
                    m -> farewell(m, EntityId.PUBLICATIONS_WRITER, Pid.ENDPOINT_GUID, writer, byHash));
            assertThat(reader.matched()).isZero();
            peer.send(
                    DISCOVERY_SOCKET,
                    m -> farewell(m, EntityId.SPDP_WRITER, Pid.PARTICIPANT_GUID, peer.guid(), byHash));
            peer.announce(_ -> {});
            assertThat(participant.discovered(BuiltinTopic.PARTICIPANT)).hasSize(1);
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void corruptedTrafficRaisesNoErrorInEitherAgent(long seed) {
        Simulation.run(seed, simulation -> {
            Participant victim = simulation.unusualParticipant();
            List<Datagram> traffic = new ArrayList<>();
            simulation.drop(datagram -> !traffic.add(datagram));
            var reader = reader(victim, Qos.reliable());
            Participant other = simulation.unusualParticipant();
            reader(other, Qos.reliable());
            for (var writer : List.of(writer(other, Qos.reliable()), writer(victim, Qos.reliable()))) {
                Readings.awaitMatch(writer, 2);
                assertThat(writer.write(Readings.reading(0, 1, 3000))).isEqualTo(WriteResult.WRITTEN);
                Readings.write(writer, 1, 2);
            }
            simulation.drop(_ -> false);

            RandomGenerator random = simulation.random();
            var noise = new ScriptedPeer(simulation, 0x0199);
            for (int i = 0; i < 5000; i++) {
                byte[] original = traffic.get(random.nextInt(traffic.size())).bytes();
                byte[] bytes = Arrays.copyOf(original, original.length - (i % 8 == 0 ? random.nextInt(20) : 0));
                for (int flips = random.nextInt(4); flips >= 0; flips--) {
                    bytes[random.nextInt(Math.min(bytes.length, 300))] =
                            (byte) (random.nextInt(5) - 2 + 128 * random.nextInt(2));
                }
                noise.sendBytes(random.nextBoolean() ? DISCOVERY_SOCKET : ScriptedPeer.DATA_SOCKET, bytes);
                reader.poll((view, _) -> view.copyTo(null), 16);
            }
            assertThat(victim.metrics().count(Counter.DATAGRAMS_MALFORMED)).isPositive();
            assertThat(victim.metrics().count(Counter.ERRORS)).isZero();
        });
    }

    private static void farewell(MessageWriter message, int writerId, int keyId, Guid key, boolean byHash) {
        if (byHash) {
            int length = MessageWriter.INSTANCE_STATUS_LENGTH + MessageWriter.SENTINEL_LENGTH;
            message.data(EntityId.UNKNOWN, writerId, 2, PayloadKind.NONE, length, 0);
            message.instanceStatus(key.high(), key.low(), InlineQos.UNREGISTERED);
            message.sentinel();
        } else {
            byte[] statusInfo = HexFormat.of().parseHex("007100040000000100010000");
            byte[] payload = ScriptedPeer.keyed(keyId, key).finish();
            message.data(EntityId.UNKNOWN, writerId, 2, PayloadKind.KEY, statusInfo.length, payload.length);
            message.bytes(new UnsafeBuffer(statusInfo), 0, statusInfo.length);
            message.bytes(new UnsafeBuffer(payload), 0, payload.length);
        }
    }
}
