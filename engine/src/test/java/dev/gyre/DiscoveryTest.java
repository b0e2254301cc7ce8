package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.Opaque;
import dev.gyre.testing.Datagram;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who finds whom, who matches whom, and what the built-in topics show. */
class DiscoveryTest {
    private static final ParticipantOptions OPTIONS = ParticipantOptions.defaults();
    private static final Qos RELIABLE = Qos.reliable();
    private static final Qos DURABLE = RELIABLE.transientLocal();

    static Stream<Arguments> pairs() {
        Qos xcdr2 = RELIABLE.representations(DataRepresentation.XCDR2);
        return Stream.of(
                Arguments.of(Qos.bestEffort(), RELIABLE, 0, 1),
                Arguments.of(RELIABLE, Qos.bestEffort(), 1, 0),
                Arguments.of(RELIABLE, DURABLE, 0, 1),
                Arguments.of(DURABLE, RELIABLE, 1, 0),
                Arguments.of(DURABLE, DURABLE.durability(Durability.PERSISTENT), 0, 1),
                Arguments.of(xcdr2, RELIABLE, 1, 0),
                Arguments.of(xcdr2, RELIABLE.representations(DataRepresentation.XCDR1), 0, 1),
                Arguments.of(RELIABLE.partitions("a"), RELIABLE, 0, 0),
                Arguments.of(RELIABLE.partitions("a", "left/arm"), RELIABLE.partitions("left/*"), 1, 0),
                Arguments.of(RELIABLE.partitions(""), RELIABLE, 1, 0),
                Arguments.of(Qos.bestEffort().partitions("a"), RELIABLE.partitions("b"), 0, 0));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void eachPairMatchesByItsOwnQos(Qos offered, Qos requested, int matched, int incompatible) {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            var writer = writer(publisher, offered);
            var remote = reader(simulation.participant(), requested);
            var local = reader(publisher, requested);
            var agreeable = reader(simulation.participant(), offered);
            simulation.advanceMillis(100);
            write(writer, 0, 1);
            simulation.advanceMillis(100);

            assertThat(writer.matched()).isEqualTo(1 + 2 * matched);
            assertThat(writer.metrics().count(Counter.INCOMPATIBLE_PEERS)).isEqualTo(2L * incompatible);
            assertThat(takeAll(agreeable)).containsExactly(1L);
            for (var reader : List.of(remote, local)) {
                assertThat(reader.matched()).isEqualTo(matched);
                assertThat(reader.metrics().count(Counter.INCOMPATIBLE_PEERS)).isEqualTo(incompatible);
                assertThat(takeAll(reader)).hasSize(matched);
            }
        });
    }

    @Test
    void peersThatSendAllToTheDataPortsAreDiscovered() {
        Simulation.runOver(Medium.UDP, simulation -> {
            // By the standard mapping discovery's ports are even, and each is followed by that of data.
            simulation.redirect(datagram -> new Datagram(
                    datagram.sourceIpv4(),
                    datagram.destination().withPort(datagram.destination().port() | 1),
                    datagram.bytes()));
            var writer = Readings.writer(simulation.participant(), Qos.reliable());
            var reader = Readings.reader(simulation.participant(), Qos.reliable());
            Readings.awaitMatch(writer, 1);

            Readings.write(writer, 0, 7);

            assertThat(Readings.take(reader, 1)).containsExactly(7L);
        });
    }

    @Test
    void topicsAndTypesMustAgree() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), RELIABLE);
            Participant other = simulation.participant();
            var otherType = other.reader(other.topic(Readings.TOPIC, Opaque.named("Other")), RELIABLE);
            var otherTopic = other.reader(other.topic("other", Reading.TYPE), RELIABLE);
            simulation.advanceMillis(100);

            assertThat(writer.matched()).isZero();
            assertThat(otherType.metrics().count(Counter.INCOMPATIBLE_PEERS)).isOne();
            assertThat(otherTopic.metrics().count(Counter.INCOMPATIBLE_PEERS)).isZero();
        });
    }

    @Test
    void localEndpointsAreMatchedOnCreationUnlessTheyIgnoreEachOther() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var reader = reader(participant, RELIABLE);
            var aloof = reader(participant, RELIABLE.ignoreLocal(true));
            var writer = writer(participant, RELIABLE);
            write(writer, 0, 1);

            assertThat(writer.matched()).isOne();
            assertThat(take(reader, 1)).containsExactly(1L);
            write(writer(simulation.participant(), DURABLE), 0, 2);
            assertThat(aloof.waitForMatch(1, Readings.PATIENCE)).isTrue();
            assertThat(takeAll(aloof)).isEmpty();
        });
    }

    @Test
    void domainsAndTagsNeverMeet() {
        Simulation.run(simulation -> {
            List<Participant> participants = Stream.of(
                            OPTIONS, OPTIONS.domain(1), OPTIONS.domainTag("lab"), OPTIONS.domainTag("lab"))
                    .map(simulation::participant)
                    .toList();
            simulation.advanceMillis(5000);
            assertThat(participants.stream()
                            .map(p -> p.discovered(BuiltinTopic.PARTICIPANT).size()))
                    .containsExactly(1, 1, 2, 2);
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void whatIsWrittenAfterWaitForMatchReachesABestEffortReader(long seed) {
        Simulation.run(seed, simulation -> {
            simulation.faults(Faults.losing(0.5));
            var writer = writer(simulation.participant(), Qos.bestEffort());
            var reader = reader(simulation.participant(), Qos.bestEffort());
            awaitMatch(writer, 1);
            simulation.faults(Faults.NONE);
            write(writer, 0, 1);
            assertThat(take(reader, 1)).containsExactly(1L);
        });
    }

    @Test
    void theBuiltinTopicsShowAPeerComeAndGo() {
        Simulation.run(simulation -> {
            Participant observer = simulation.participant();
            List<String> events = new ArrayList<>();
            observer.watch(
                    BuiltinTopic.PARTICIPANT, log(events, p -> "participant with " + p.userData().length + " bytes"));
            observer.watch(BuiltinTopic.TOPIC, log(events, t -> "topic " + t.name()));
            observer.watch(
                    BuiltinTopic.PUBLICATION,
                    log(events, e -> "writer of depth " + e.qos().depth()));
            observer.watch(
                    BuiltinTopic.SUBSCRIPTION,
                    log(events, e -> "reader in " + e.qos().partitions()));

            Participant peer =
                    simulation.participant(OPTIONS.userData(new byte[3000]).leaseDuration(Duration.ofMillis(4500)));
            var writer = writer(peer, DURABLE.keepLast(5).userData(new byte[] {1, 2, 3}));
            reader(peer, Qos.bestEffort().partitions("p", "q"));
            simulation.advanceMillis(100);
            assertThat(events)
                    .containsExactlyInAnyOrder(
                            "+participant with 0 bytes",
                            "+participant with 3000 bytes",
                            "+topic readings",
                            "+writer of depth 5",
                            "+reader in [p, q]");

            ParticipantData data = observer.discovered(BuiltinTopic.PARTICIPANT).getLast();
            assertThat(List.of(data.guid(), data.vendorId(), data.protocolVersion(), data.leaseDuration()))
                    .containsExactly(peer.guid(), 0, "2.5", Duration.ofMillis(4500));
            assertThat(data.unicastLocators()).singleElement().hasToString("/10.0.0.2:7411");
            EndpointData publication =
                    observer.discovered(BuiltinTopic.PUBLICATION).getFirst();
            assertThat(publication.guid()).isEqualTo(writer.guid());
            assertThat(publication.typeName()).isEqualTo("dev::gyre::testing::Reading");
            assertThat(publication.qos()).isEqualTo(writer.qos().representations(DataRepresentation.XCDR1));

            events.clear();
            writer.close();
            simulation.advanceMillis(10);
            assertThat(events).containsExactly("-writer of depth 5");
            peer.close();
            simulation.advanceMillis(10);
            assertThat(events)
                    .containsExactlyInAnyOrder(
                            "-writer of depth 5",
                            "-reader in [p, q]",
                            "-topic readings",
                            "-participant with 3000 bytes");
            assertThat(observer.metrics().count(Counter.LEASES_EXPIRED)).isZero();
        });
    }

    @Test
    void aListenerThatThrowsIsCountedAndCalledAgainUntilItsWatchIsClosed() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            Watch watch = participant.watch(BuiltinTopic.PUBLICATION, _ -> {
                throw new IllegalStateException("expected by the test");
            });
            writer(participant, RELIABLE);
            writer(participant, RELIABLE);
            simulation.advanceMillis(10);
            watch.close();
            writer(participant, RELIABLE);
            simulation.advanceMillis(10);
            assertThat(participant.metrics().count(Counter.ERRORS)).isEqualTo(2);
        });
    }

    @Test
    void aNewcomerLearnsOfTheEndpointsThatAreLeft() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var writers = IntStream.range(0, 5)
                    .mapToObj(_ -> writer(participant, RELIABLE))
                    .toList();
            writers.get(1).close();
            writers.get(3).close();
            simulation.advanceMillis(100);

            simulation.faults(Faults.losing(0.4));
            Participant newcomer = simulation.participant();
            simulation.advanceMillis(8000);
            assertThat(newcomer.discovered(BuiltinTopic.PUBLICATION).stream().map(EndpointData::guid))
                    .containsExactly(
                            writers.get(0).guid(),
                            writers.get(2).guid(),
                            writers.get(4).guid());
        });
    }

    @Test
    void aSilentPeerIsForgottenWhenItsLeaseEndsWhateverTheWallClockDoes() {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            var writer = writer(publisher, RELIABLE.keepAll());
            Participant subscriber = simulation.participant();
            reader(subscriber, RELIABLE);
            simulation.advance(Duration.ofMinutes(1));
            simulation.stepWallClock(Duration.ofDays(3650));

            simulation.stall(subscriber, true);
            write(writer, 0, 1);
            assertThat(writer.waitForAcknowledgments(Duration.ofSeconds(7))).isFalse();
            assertThat(writer.matched()).isOne();
            assertThat(writer.waitForAcknowledgments(Duration.ofMillis(3100))).isTrue();
            assertThat(writer.matched()).isZero();
            assertThat(publisher.metrics().count(Counter.LEASES_EXPIRED)).isOne();
        });
    }

    @Test
    void aPeerThatRestartsOverAndOverLeavesNothingBehind() {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            var writer = writer(publisher, DURABLE);
            write(writer, 0, 1);
            for (int life = 0; life < 50; life++) {
                try (Participant subscriber = simulation.participant()) {
                    assertThat(take(reader(subscriber, DURABLE), 1)).containsExactly(1L);
                }
            }
            simulation.advanceMillis(10);
            assertThat(publisher.discovered(BuiltinTopic.PARTICIPANT)).hasSize(1);
            assertThat(publisher.discovered(BuiltinTopic.SUBSCRIPTION)).isEmpty();
            assertThat(publisher.discovered(BuiltinTopic.TOPIC)).hasSize(1);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void samplesGoByMulticastOnlyIfTheUserAsks(boolean asks) {
        Simulation.runOver(Medium.UDP, simulation -> {
            ParticipantOptions options = asks ? OPTIONS.multicast(Multicast.ALL) : OPTIONS;
            var writer = writer(simulation.participant(options), Qos.bestEffort());
            var readers = List.of(
                    reader(simulation.participant(OPTIONS.multicast(Multicast.ALL)), Qos.bestEffort()),
                    reader(simulation.participant(OPTIONS.multicast(Multicast.ALL)), Qos.bestEffort()));
            awaitMatch(writer, 2);

            List<String> destinations = new ArrayList<>();
            simulation.drop(datagram -> !destinations.add(datagram.destination().toString()));
            write(writer, 0, 1);
            assertThat(destinations)
                    .containsExactlyInAnyOrderElementsOf(
                            asks ? List.of("239.255.0.1:7401") : List.of("10.0.0.2:7411", "10.0.0.3:7411"));
            readers.forEach(reader -> assertThat(take(reader, 1)).containsExactly(1L));
        });
    }

    private static <D> DiscoveryListener<D> log(List<String> events, Function<D, String> describe) {
        return new DiscoveryListener<>() {
            @Override
            public void onDiscovered(D data) {
                events.add("+" + describe.apply(data));
            }

            @Override
            public void onLost(D data) {
                events.add("-" + describe.apply(data));
            }
        };
    }
}
