package dev.gyre.internal.observer;

import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Ownership;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.testing.Datagram;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pulse;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObserverTest {
    private static final List<Qos> OFFERS = List.of(
            Qos.bestEffort(),
            Qos.reliable(),
            Qos.reliable().transientLocal(),
            Qos.reliable().ownership(Ownership.EXCLUSIVE),
            Qos.reliable().partitions("left"),
            Qos.bestEffort().partitions("r?gh[st]*"));

    @Test
    void itGetsEachSampleOnceFromPublishersOfEveryKindThatComeLate() {
        Simulation.run(simulation -> {
            try (var watched = new Watched(simulation, observation -> observation)) {
                Participant publisher = simulation.participant();
                var writers = OFFERS.stream()
                        .map(qos -> writer(publisher, qos.keepLast(10)))
                        .toList();
                watched.run();
                for (int i = 0; i < writers.size(); i++) {
                    write(writers.get(i), i, 1, 2, 3);
                }
                watched.run();

                assertThat(watched.numbers).hasSize(OFFERS.size());
                assertThat(watched.numbers.values()).containsOnly(List.of(1L, 2L, 3L));
                assertThat(watched.observer.missed()).isZero();
                assertThat(watched.observer.unmatched()).isEmpty();
            }
        });
    }

    @Test
    void itGetsTheWholeHistoryOfADurablePublisher() {
        Simulation.run(simulation -> {
            var writer = writer(
                    simulation.participant(), Qos.reliable().transientLocal().keepLast(10));
            write(writer, 0, 1, 2, 3);
            try (var watched = new Watched(simulation, observation -> observation)) {
                watched.run();
                write(writer, 0, 4);
                watched.run();

                assertThat(watched.numbers).containsExactly(Map.entry(writer.guid(), List.of(1L, 2L, 3L, 4L)));
                assertThat(writer.matched())
                        .as("readers, once the spare one has gone")
                        .isOne();
            }
        });
    }

    @Test
    void itNamesThePublishersThatAForcedPolicyOrAnotherTypeKeepsFromIt() {
        Simulation.run(simulation -> {
            try (var watched =
                    new Watched(simulation, observation -> observation.forcing(Reliability.RELIABLE, null))) {
                var weak = writer(simulation.participant(), Qos.bestEffort());
                var strong = writer(simulation.participant(), Qos.reliable());
                Participant stranger = simulation.participant();
                var other = stranger.writer(stranger.topic(Readings.TOPIC, Pulse.TYPE), Qos.reliable());
                watched.run();

                assertThat(watched.observer.unmatched())
                        .map(EndpointData::guid)
                        .containsExactlyInAnyOrder(weak.guid(), other.guid());
                assertThat(watched.observer.publishers())
                        .map(EndpointData::guid)
                        .containsExactly(strong.guid());
            }
        });
    }

    @Test
    void aPublisherCountsItOnceWhicheverCameBefore() {
        Simulation.run(simulation -> {
            try (var watched = new Watched(simulation, observation -> observation)) {
                Participant publisher = simulation.participant();
                for (Qos offer : OFFERS) {
                    watched.run();
                    try (var writer = writer(publisher, offer)) {
                        for (int i = 0; i < 300; i++) {
                            watched.step(1);
                            assertThat(writer.matched())
                                    .as("the readers of %s", offer)
                                    .isLessThan(2);
                        }
                        assertThat(writer.matched()).isOne();
                    }
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDurablePublisherThatComesLaterLosesNothingToAnExchangeOfReaders(boolean waitsForMatch) {
        Simulation.run(simulation -> {
            try (var watched = new Watched(simulation, observation -> observation)) {
                var writer = writer(simulation.participant(), Qos.reliable().transientLocal());
                while (waitsForMatch && !writer.waitForMatch(1, Duration.ZERO)) {
                    watched.step(1);
                }
                write(writer, 0, 1);
                if (waitsForMatch) {
                    writer.close();
                }
                watched.run();

                assertThat(watched.numbers.get(writer.guid())).containsExactly(1L);
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Reliability.class)
    void itCountsWhatItMissesAtTheStartAndNothingThatWasNotForIt(Reliability reliability) {
        Simulation.runOver(Medium.UDP, simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable().reliability(reliability));
            write(writer, 0, 1, 2);
            try (var watched = new Watched(simulation, observation -> observation)) {
                watched.run();
                simulation.drop(_ -> true);
                write(writer, 0, 3, 4, 5);
                simulation.advanceMillis(1);
                write(writer, 0, 6);
                simulation.advanceMillis(1);
                simulation.drop(_ -> false);
                write(writer, 0, 7);
                watched.run();
                assertThat(List.of(
                                writer.dispose(reading(5, 0, 0)),
                                writer.write(reading(6, 0, 0), new WriteOptions().audience(Set.of()))))
                        .containsOnly(WriteResult.WRITTEN);
                write(writer, 0, 10);
                watched.run();

                assertThat(watched.numbers.get(writer.guid())).containsExactly(7L, 10L);
                assertThat(watched.observer.missed()).isEqualTo(4);
            }
        });
    }

    @Test
    void whatOnlyAWeakerReaderLosesIsNotMissed() {
        Simulation.runOver(Medium.UDP, simulation -> {
            try (var watched = new Watched(simulation, observation -> observation)) {
                Participant publisher = simulation.participant();
                writer(publisher, Qos.bestEffort());
                var writer = writer(publisher, Qos.reliable().keepAll());
                watched.run();
                simulation.drop(_ -> true);
                write(writer, 0, 1, 2);
                simulation.advanceMillis(1);
                simulation.drop(_ -> false);
                watched.run();
                write(writer, 0, 3);
                watched.run();

                assertThat(watched.numbers.get(writer.guid())).containsExactly(1L, 2L, 3L);
                assertThat(watched.observer.missed()).isZero();
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"2000, '1,2,3', 0", "0, '3', 2"})
    void firstSamplesThatAreRepairedAfterAWeakerReaderHadALaterOneAreShownOrCounted(
            long readersAgeMs, String shown, long missed) {
        Simulation.runOver(Medium.UDP, simulation -> {
            try (var watched = new Watched(simulation, observation -> observation)) {
                Participant publisher = simulation.participant();
                writer(publisher, Qos.bestEffort());
                var writer = writer(publisher, Qos.reliable().keepAll());
                watched.run();
                watched.step(readersAgeMs);
                List<Datagram> dropped = new ArrayList<>();
                simulation.drop(dropped::add);
                write(writer, 0, 1, 2);
                simulation.advanceMillis(1);
                // The request for the repair is lost too, so the next sample comes first.
                simulation.drop(
                        datagram -> datagram.sourceIpv4() != dropped.getFirst().sourceIpv4());
                write(writer, 0, 3);
                watched.step(1);
                simulation.drop(_ -> false);
                watched.run();

                assertThat(watched.numbers.get(writer.guid()))
                        .map(String::valueOf)
                        .containsExactly(shown.split(",", -1));
                assertThat(watched.observer.missed()).isEqualTo(missed);
            }
        });
    }

    @Test
    void aSampleWithoutATimestampIsShownOnceThoughItsCopyArrivesLater() {
        Simulation.runOver(Medium.UDP, simulation -> {
            try (var watched = new Watched(simulation, observation -> observation)) {
                Participant other = simulation.participant();
                writer(other, Qos.bestEffort());
                var peer = ScriptedPeer.announced(simulation);
                peer.announceEndpoint(ScriptedPeer.WRITER, ScriptedPeer::reliable);
                watched.run();

                for (Reliability reliability : List.of(Reliability.BEST_EFFORT, Reliability.RELIABLE)) {
                    int reader = other.discovered(BuiltinTopic.SUBSCRIPTION).stream()
                            .filter(subscriber -> subscriber.qos().reliability() == reliability)
                            .findFirst()
                            .orElseThrow()
                            .guid()
                            .entityId();
                    for (long sn = 1; sn <= (reliability == Reliability.RELIABLE ? 3 : 2); sn++) {
                        sendTo(peer, reader, sn);
                    }
                    watched.run();
                }

                assertThat(watched.numbers.get(peer.guid().withEntityId(ScriptedPeer.WRITER)))
                        .containsExactly(1L, 2L, 3L);
            }
        });
    }

    @Test
    void itGetsTheSamplesOfAPublisherWhoseClockIsBehindByMoreThanItsLifespan() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant publisher = simulation.participant();
            simulation.stepWallClock(publisher, Duration.ofSeconds(-15));
            var writer = writer(publisher, Qos.reliable().lifespan(Duration.ofSeconds(10)));
            try (var watched = new Watched(simulation, observation -> observation)) {
                watched.run();
                write(writer, 0, 1);
                watched.run();

                assertThat(watched.numbers.get(writer.guid())).containsExactly(1L);
            }
        });
    }

    private static void sendTo(ScriptedPeer peer, int readerId, long sn) {
        byte[] payload = ScriptedPeer.serialize(reading(0, sn, 0));
        peer.send(message -> {
            message.data(readerId, ScriptedPeer.WRITER, sn, PayloadKind.DATA, 0, payload.length);
            message.bytes(new UnsafeBuffer(payload), 0, payload.length);
        });
    }

    /** An observer, and the sequence numbers that it has shown from each publisher. */
    private static final class Watched implements AutoCloseable {
        final Map<Guid, List<Long>> numbers = new HashMap<>();
        final Simulation simulation;
        final Observer observer;

        Watched(Simulation simulation, UnaryOperator<Observation> change) {
            this.simulation = simulation;
            Participant participant = simulation.participant();
            Observation observation =
                    Observation.of(participant, Readings.TOPIC, Qos.reliable().keepAll());
            observer = new Observer(
                    participant, change.apply(observation), RawType.of(Reading.TYPE), participant.waitSet());
        }

        void run() {
            for (int i = 0; i < 50; i++) {
                step(10);
            }
        }

        void step(long millis) {
            simulation.advanceMillis(millis);
            observer.poll(
                    (publisher, _, info) -> numbers.computeIfAbsent(publisher.guid(), _ -> new ArrayList<>())
                            .add(info.sequenceNumber()),
                    100);
        }

        @Override
        public void close() {
            observer.close();
        }
    }
}
