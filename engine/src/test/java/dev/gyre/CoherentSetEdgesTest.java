package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.Presentation.Scope;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import dev.gyre.testing.Events;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Coherent sets at the limits of histories, and when writers are idle, lossy or closing. */
@Timeout(60)
class CoherentSetEdgesTest {
    private static final Qos ALL = Qos.reliable().keepAll();
    private static final Qos LAST = Qos.reliable().keepLast(1);

    /** A coherent publisher and subscriber on two hosts. */
    private record Sets(Participant from, Participant to, Publisher publisher, Subscriber subscriber) {
        static Sets of(Simulation simulation, Scope scope) {
            return of(simulation, new Presentation(scope, true, false));
        }

        static Sets of(Simulation simulation, Presentation presentation) {
            var qos = GroupQos.defaults().presentation(presentation);
            Participant from = simulation.participant();
            Participant to = simulation.participant();
            return new Sets(from, to, from.publisher(qos), to.subscriber(qos));
        }

        DataWriter<Reading, Reading.Builder> writer(String topic, Qos qos) {
            return publisher.writer(from.topic(topic, Reading.TYPE), qos);
        }

        DataReader<Reading.View> reader(String topic, Qos qos) {
            return subscriber.reader(to.topic(topic, Reading.TYPE), qos);
        }

        void set(Runnable writes) {
            publisher.beginCoherentChanges();
            writes.run();
            publisher.endCoherentChanges();
        }
    }

    @Test
    void aSetThatFillsTheReaderAndEndsWithoutAMarkerIsShown() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant to = simulation.participant();
            var group = GroupQos.defaults().presentation(new Presentation(Scope.INSTANCE, true, false));
            var reader = to.subscriber(group).reader(to.topic(Readings.TOPIC, Reading.TYPE), ALL.maxSamples(2));
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(
                    ScriptedPeer.WRITER,
                    out -> out.parameter(Pid.PRESENTATION).putInt(0).putOctet(1).putOctet(0));
            for (long sn : Readings.range(1, 2)) {
                byte[] payload = ScriptedPeer.serialize(Readings.reading(0, sn, 0));
                var inlineQos = ByteBuffer.allocate(12)
                        .putShort((short) Pid.COHERENT_SET)
                        .putShort((short) 8)
                        .putLong(1);
                peer.send(message -> {
                    message.data(EntityId.UNKNOWN, ScriptedPeer.WRITER, sn, PayloadKind.DATA, 16, payload.length);
                    message.bytes(new UnsafeBuffer(inlineQos.array()), 0, 12);
                    message.sentinel();
                    message.bytes(new UnsafeBuffer(payload), 0, payload.length);
                });
            }
            assertThat(takeAll(reader)).isEmpty();
            peer.sendData(3);
            simulation.advanceMillis(100);

            assertThat(takeAll(reader)).containsExactly(1L, 2L);
            assertThat(Readings.take(reader, 1)).containsExactly(3L);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aSetThatLacksARefusedWriteIsNeverShown(Scope scope) {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, scope);
            var writer = sets.writer("a", ALL.maxInstances(1));
            var sibling = sets.writer("b", ALL);
            var reader = sets.reader("a", ALL);
            var siblingsReader = sets.reader("b", ALL);
            awaitMatch(writer, 1);
            awaitMatch(sibling, 1);
            sets.set(() -> {
                write(writer, 1, 1);
                assertThat(writer.write(Readings.reading(2, 2, 0))).isEqualTo(WriteResult.TOO_MANY_INSTANCES);
                write(writer, 1, 3);
                write(sibling, 1, 4);
            });
            sets.set(() -> write(writer, 1, 5));
            simulation.advanceMillis(100);

            assertThat(takeAll(reader)).containsExactly(5L);
            assertThat(takeAll(siblingsReader)).isEmpty();
            assertThat(reader.metrics().count(Counter.SAMPLES_REJECTED)).isEqualTo(2);
        });
    }

    @Test
    void aRefusedWriteThatIsWrittenAgainLeavesItsSetWhole() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.GROUP);
            var writer = sets.writer("a", ALL.maxSamples(1).maxBlockingTime(Duration.ZERO));
            var reader = sets.reader("a", ALL);
            awaitMatch(writer, 1);
            for (boolean isTriedAgain : List.of(true, false)) {
                try (var set = sets.publisher.coherentSet()) {
                    write(writer, 1, 1);
                    assertThat(writer.write(Readings.reading(1, 2, 0))).isEqualTo(WriteResult.BACK_PRESSURED);
                    Readings.awaitAcknowledgments(writer);
                    write(writer, 1, isTriedAgain ? 2 : 3);
                    assertThat(set.commit()).isEqualTo(isTriedAgain);
                }
                Readings.awaitAcknowledgments(writer);
                assertThat(takeAll(reader)).isEqualTo(isTriedAgain ? List.of(1L, 2L) : List.of());
            }
        });
    }

    @Test
    void aSetThatAnExceptionCutsShortIsDroppedAndLogged() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.TOPIC);
            var writer = sets.writer("a", ALL);
            var reader = sets.reader("a", ALL);
            awaitMatch(writer, 1);
            try (var log = new LogCapture()) {
                assertThatIllegalStateException().isThrownBy(() -> {
                    try (var _ = sets.publisher.coherentSet()) {
                        write(writer, 1, 1);
                        throw new IllegalStateException();
                    }
                });
                try (var set = sets.publisher.coherentSet()) {
                    write(writer, 1, 2, 3);
                    assertThat(set.commit()).isTrue();
                    assertThatIllegalStateException().isThrownBy(set::commit);
                }
                simulation.advanceMillis(1000);

                assertThat(log.containing("1 coherent sets that readers drop")).hasSize(1);
            }
            try (var _ = sets.subscriber.access()) {
                sets.set(() -> write(writer, 1, 4));
                simulation.advanceMillis(100);
                assertThat(takeAll(reader)).containsExactly(2L, 3L);
            }
            assertThat(takeAll(reader)).containsExactly(4L);
        });
    }

    @Test
    void aSetPastTheInstanceLimitIsNotShownInPart() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.TOPIC);
            var writer = sets.writer("a", ALL);
            var reader = sets.reader("a", ALL.maxInstances(2));
            awaitMatch(writer, 1);
            sets.set(() -> List.of(1, 2, 3).forEach(key -> write(writer, key, key)));
            simulation.advanceMillis(100);
            assertThat(events(reader)).isEmpty();
        });
    }

    @Test
    void aSetWhoseFirstSampleExpiredBeforeItsEndIsNotShownInPart() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.TOPIC);
            var writer = sets.writer("a", ALL.lifespan(ofMillis(100)));
            var reader = sets.reader("a", ALL);
            awaitMatch(writer, 1);
            sets.set(() -> {
                write(writer, 1, 1);
                simulation.advanceMillis(150);
                write(writer, 2, 2);
            });
            simulation.advanceMillis(1);
            assertThat(events(reader)).isEmpty();
        });
    }

    @Test
    void anIdleSiblingCostsAReliableKeepAllWriterNoSet() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.GROUP);
            var busy = sets.writer("a", ALL);
            var idle = sets.writer("b", LAST);
            var reader = sets.reader("a", ALL);
            sets.reader("b", LAST);
            awaitMatch(busy, 1);
            awaitMatch(idle, 1);
            simulation.advanceMillis(100);
            simulation.stall(sets.to, true);
            for (long value : Readings.range(1, 1500)) {
                sets.set(() -> write(busy, 1, value));
            }
            simulation.stall(sets.to, false);
            simulation.advanceMillis(5000);
            assertThat(takeAll(reader).size()).isEqualTo(1500);
        });
    }

    @Test
    void aLateJoinerGetsAWholeSetHoweverManyCameAfterIt() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.TOPIC);
            var writer = sets.writer("a", LAST.transientLocal());
            sets.set(() -> write(writer, 1, 1));
            for (long value : Readings.range(1, 1100)) {
                sets.set(() -> write(writer, 2, value));
            }
            var reader = sets.reader("a", LAST.transientLocal());
            simulation.advanceMillis(3000);
            assertThat(events(reader)).containsExactly("1=1", "2=1100");
        });
    }

    @Test
    void aBestEffortWriterWhoseMarkerIsLostHoldsUpItsSiblingsOnlyBriefly() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var sets = Sets.of(simulation, Scope.GROUP);
            var reliable = sets.writer("a", ALL);
            var casual = sets.writer("b", Qos.bestEffort());
            var reader = sets.reader("a", ALL);
            sets.reader("b", Qos.bestEffort());
            awaitMatch(reliable, 1);
            awaitMatch(casual, 1);
            sets.set(() -> {
                write(casual, 1, 1);
                simulation.advanceMillis(1);
                simulation.drop(_ -> true);
            });
            simulation.drop(_ -> false);
            write(reliable, 1, 2);
            simulation.advanceMillis(30_000);
            assertThat(events(reader)).containsExactly("1=2");
        });
    }

    @Test
    void closingAWriterThatHasNoPartInTheOpenSetCostsNeitherTheSetNorItsDisposals() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.GROUP);
            var staying = sets.writer("a", ALL);
            var leaving = sets.writer("b", ALL);
            var a = sets.reader("a", ALL);
            var b = sets.reader("b", ALL);
            awaitMatch(staying, 1);
            awaitMatch(leaving, 1);
            write(leaving, 7, 7);
            simulation.advanceMillis(100);
            sets.set(() -> {
                write(staying, 1, 1);
                leaving.close();
            });
            simulation.advanceMillis(3000);
            assertThat(List.of(events(a), events(b))).containsExactly(List.of("1=1"), List.of("7=7", "7:DISPOSED"));
        });
    }

    @Test
    void aKeepLastReaderWithNoSampleLimitTakesALongSet() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.TOPIC);
            var writer = sets.writer("a", LAST);
            var reader = sets.reader("a", LAST);
            awaitMatch(writer, 1);

            sets.set(() -> Readings.range(1, 8193).forEach(key -> write(writer, key.intValue(), key)));
            simulation.advanceMillis(3000);
            assertThat(takeAll(reader).size()).isEqualTo(8193);
        });
    }

    @Test
    void aSetThatIsOpenWhenItsPublisherClosesIsNeverShown() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.TOPIC);
            var writer = sets.writer("a", ALL);
            var reader = sets.reader("a", ALL);
            awaitMatch(writer, 1);
            sets.publisher.beginCoherentChanges();
            write(writer, 1, 1);
            sets.publisher.close();
            simulation.advanceMillis(1000);
            assertThat(events(reader)).isEmpty();
            assertThat(reader.metrics().count(Counter.SAMPLES_REJECTED)).isOne();
        });
    }

    @Test
    void readingInTheGroupsOrderEnds() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, new Presentation(Scope.GROUP, false, true));
            var writer = sets.writer("a", ALL);
            var reader = sets.reader("a", ALL);
            awaitMatch(writer, 1);
            write(writer, 1, 1, 2);
            simulation.advanceMillis(100);
            var events = new Events();
            sets.subscriber.beginAccess();
            for (int i = 0; i < 5 && sets.subscriber.nextReader() != null; i++) {
                reader.read(Selector.all(), events, 10);
            }
            sets.subscriber.endAccess();
            assertThat(events.drain()).containsExactly("1=1", "1=2");
        });
    }

    @Test
    void twoPublishersSetsThatEachFitAreBothShown() {
        Simulation.run(simulation -> {
            var sets = Sets.of(simulation, Scope.TOPIC);
            Publisher other = sets.from.publisher(sets.publisher.qos());
            var first = sets.writer("a", ALL);
            var second = other.writer(sets.from.topic("a", Reading.TYPE), ALL);
            var reader = sets.reader("a", ALL.maxSamples(3));
            awaitMatch(first, 1);
            awaitMatch(second, 1);
            sets.set(() -> {
                write(first, 1, 1, 2, 3);
                other.beginCoherentChanges();
                write(second, 2, 4);
                other.endCoherentChanges();
            });
            assertThat(Readings.take(reader, 4)).containsExactly(1L, 2L, 3L, 4L);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aTakerThatRacesTheAgentCostsNoSet(Medium medium) {
        ParticipantOptions options = Loopback.options(medium);
        var group = GroupQos.defaults().presentation(new Presentation(Scope.TOPIC, true, false));
        try (var participant = Participant.open(options);
                var sender = Participant.open(options)) {
            var topic = participant.topic("a", Reading.TYPE);
            Publisher publisher = sender.publisher(group);
            var writer = publisher.writer(
                    sender.topic("a", Reading.TYPE), ALL.maxSamples(64).maxBlockingTime(Readings.PATIENCE));
            var reader = participant.subscriber(group).reader(topic, ALL.maxSamples(3));
            awaitMatch(writer, 1);
            medium.checkCarries(writer);

            var writing = CompletableFuture.runAsync(() -> {
                for (int set = 0; set < 10_000; set++) {
                    publisher.beginCoherentChanges();
                    write(writer, 1, 1, 2);
                    publisher.endCoherentChanges();
                }
            });
            while (!writing.isDone()) {
                reader.poll((_, _) -> {}, 10);
            }
            writing.join();
            assertThat(reader.status(Status.SampleRejected.class).total())
                    .as("rejected of %d", writer.metrics().count(Counter.SAMPLES_WRITTEN))
                    .isZero();
        }
    }
}
