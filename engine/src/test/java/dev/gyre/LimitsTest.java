package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.writer;
import static dev.gyre.testing.ScriptedPeer.WRITER;
import static dev.gyre.testing.ScriptedPeer.fragments;
import static dev.gyre.testing.ScriptedPeer.serialize;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gyre.internal.codec.Pid;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is past a limit is refused and counted, and what is within it goes on. */
class LimitsTest {
    private static final int KIB = 1024;
    private static final Limits SMALL = Limits.defaults()
            .maxSampleLength(32 * KIB)
            .maxReassemblyBytesPerPeer(64 * KIB)
            .maxReassemblyBytes(100 * KIB);

    @Test
    void aLongerSampleIsRefusedByTheWriterOrCountedByTheReader() {
        Simulation.run(simulation -> {
            Participant modest = simulation.participant(options(SMALL));
            var reader = reader(modest, Qos.reliable().keepAll());
            var writer = writer(simulation.participant(), Qos.reliable().keepAll());
            Readings.awaitMatch(writer, 1);

            List.of(reading(0, 1, 31 * KIB), reading(0, 2, 33 * KIB), reading(0, 3, 0))
                    .forEach(each -> assertThat(writer.write(each)).isEqualTo(WriteResult.WRITTEN));
            Readings.awaitAcknowledgments(writer);

            assertThat(takeAll(reader)).containsExactly(1L, 3L);
            assertThat(reader.metrics().count(Counter.SAMPLES_REJECTED)).isOne();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writer(modest, Qos.reliable()).write(reading(0, 1, 33 * KIB)))
                    .withMessageContaining("maxSampleLength");
        });
    }

    @Test
    void aRaisedLimitLetsALongerSampleThrough() {
        Simulation.runOver(Medium.SHARED_MEMORY, simulation -> {
            ParticipantOptions options = options(Limits.defaults().maxSampleLength(100 << 20));
            var reader = reader(simulation.participant(options), Qos.reliable());
            var writer = writer(simulation.participant(options), Qos.reliable());
            Readings.awaitMatch(writer, 1);

            assertThat(writer.write(reading(0, 1, 65 << 20))).isEqualTo(WriteResult.WRITTEN);

            assertThat(Readings.take(reader, 1)).containsExactly(1L);
        });
    }

    @Test
    void limitsThatCouldNeverPassTheLongestSampleAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> options(Limits.defaults().maxSampleLength(200 << 20)))
                .withMessageContaining("maxReassemblyBytesPerPeer");
        assertThatIllegalArgumentException().isThrownBy(() -> Limits.defaults().maxStrangers(0));
    }

    @Test
    void unfinishedSamplesAreBoundedForEachPeerAndInAllAndGiveTheirRoomBack() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var reader = reader(
                    simulation.participant(options(SMALL)), Qos.bestEffort().keepAll());
            List<ScriptedPeer> peers = List.of(ScriptedPeer.announced(simulation), ScriptedPeer.announced(simulation));
            peers.forEach(peer -> peer.announceEndpoint(WRITER, _ -> {}));

            LongStream.of(1, 2, 3).forEach(sn -> sendHalf(peers.getFirst(), sn, 1));
            assertThat(reader.metrics().count(Counter.REASSEMBLIES_REFUSED))
                    .as("past the peer's share")
                    .isOne();
            LongStream.of(1, 2).forEach(sn -> sendHalf(peers.getLast(), sn, 1));
            assertThat(reader.metrics().count(Counter.REASSEMBLIES_REFUSED))
                    .as("past the whole")
                    .isEqualTo(2);

            sendHalf(peers.getFirst(), 2, 2);
            IntStream.of(1, 2).forEach(half -> sendHalf(peers.getLast(), 2, half));
            assertThat(takeAll(reader)).containsExactly(2L, 2L);
        });
    }

    static LongStream seeds() {
        return Simulation.seeds(10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void reliableStreamsLoseNothingHoweverTightTheBudget(long seed) {
        Simulation.runOver(Medium.UDP, seed, simulation -> {
            Participant subscriber = simulation.participant(options(SMALL).leaseDuration(Duration.ofMinutes(10)));
            var readers = List.of(
                    reader(subscriber, Qos.reliable().keepAll()),
                    reader(subscriber, Qos.reliable().keepAll()));
            var writer = writer(simulation.participant(), Qos.reliable().keepAll());
            Readings.awaitMatch(writer, 2);
            simulation.faults(Faults.losing(0.2));

            Readings.range(1, 40)
                    .forEach(value -> assertThat(writer.write(
                                    reading(0, value, simulation.random().nextInt(31 * KIB))))
                            .isEqualTo(WriteResult.WRITTEN));
            Readings.awaitAcknowledgments(writer);

            readers.forEach(reader -> assertThat(takeAll(reader)).isEqualTo(Readings.range(1, 40)));
            assertThat(readers.getFirst().metrics().count(Counter.REASSEMBLIES_REFUSED))
                    .isPositive();
        });
    }

    @Test
    void participantsPastTheLimitAreRefused() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant participant =
                    simulation.participant(options(Limits.defaults().maxParticipants(2)));
            IntStream.range(0, 3).forEach(_ -> ScriptedPeer.announced(simulation));

            assertThat(participant.discovered(BuiltinTopic.PARTICIPANT)).hasSize(3);
            assertThat(participant.metrics().count(Counter.ANNOUNCEMENTS_REJECTED))
                    .isOne();
        });
    }

    @Test
    void strangersGetFewRepliesMakeWayForPeersAndAreForgottenWhateverTheirLease() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant participant =
                    simulation.participant(options(Limits.defaults().maxStrangers(2)));
            List<ScriptedPeer> strangers = Stream.generate(() -> new ScriptedPeer(simulation, 0x0199, false))
                    .limit(5)
                    .toList();
            Set<ScriptedPeer> answered = new HashSet<>();
            strangers.forEach(peer -> peer.listenOn(ScriptedPeer.PORT, _ -> answered.add(peer)));
            strangers.forEach(peer -> peer.announce(
                    out -> out.parameter(Pid.PARTICIPANT_LEASE_DURATION).putDurationNs(Long.MAX_VALUE)));
            simulation.advanceMillis(1000);
            assertThat(answered).containsExactlyInAnyOrderElementsOf(strangers.subList(0, 2));
            assertThat(participant.metrics().count(Counter.ANNOUNCEMENTS_REJECTED))
                    .isEqualTo(3);

            reader(simulation.participant(), Qos.reliable());
            assertThat(writer(participant, Qos.reliable()).waitForMatch(1, Duration.ofSeconds(5)))
                    .isTrue();

            simulation.advance(Duration.ofMinutes(1));
            assertThat(participant.discovered(BuiltinTopic.PARTICIPANT)).hasSize(2);
        });
    }

    @Test
    void endpointsPastALimitAreRefusedButNeverItsOwnAndADepartureMakesRoom() {
        for (Limits limits :
                List.of(Limits.defaults().maxEndpoints(4), Limits.defaults().maxDiscoveryBytes(42 * KIB))) {
            Simulation.runOver(Medium.UDP, simulation -> {
                Participant participant = simulation.participant(options(limits));
                for (int round = 0; round < 2; round++) {
                    Participant greedy = simulation.participant();
                    IntStream.range(0, 10).forEach(_ -> writer(greedy, Qos.reliable()));
                    simulation.advanceMillis(500);

                    try (var reader = reader(participant, Qos.reliable())) {
                        assertThat(reader.matched()).isBetween(3, 4);
                    }
                    greedy.close();
                }
                assertThat(participant.metrics().count(Counter.ANNOUNCEMENTS_REJECTED))
                        .isGreaterThanOrEqualTo(12);
            });
        }
    }

    @Test
    void aLongNameIsRefused() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant participant =
                    simulation.participant(options(Limits.defaults().maxNameLength(100)));
            ScriptedPeer peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(WRITER, "T".repeat(101), _ -> {});
            peer.announceEndpoint(ScriptedPeer.READER, "T".repeat(100), _ -> {});

            assertThat(participant.discovered(BuiltinTopic.PUBLICATION)).isEmpty();
            assertThat(participant.discovered(BuiltinTopic.SUBSCRIPTION)).hasSize(1);
            assertThat(participant.metrics().count(Counter.ANNOUNCEMENTS_REJECTED))
                    .isOne();
        });
    }

    private static void sendHalf(ScriptedPeer peer, long sn, int half) {
        peer.send(message -> fragments(message, WRITER, sn, serialize(reading(0, sn, 27 * KIB)), 14 * KIB, half, 1));
    }

    private static ParticipantOptions options(Limits limits) {
        return ParticipantOptions.defaults().limits(limits);
    }
}
