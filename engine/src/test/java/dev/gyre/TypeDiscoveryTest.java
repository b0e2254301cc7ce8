package dev.gyre;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Status.InconsistentTopic;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.Opaque;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.discovery.AdaptiveReaders;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.testing.Faults;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.versions.First;
import dev.gyre.testing.versions.Place;
import dev.gyre.testing.versions.Renamed;
import dev.gyre.testing.versions.Retyped;
import dev.gyre.testing.versions.Second;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types that differ are looked up and compared, and a program can learn one. */
class TypeDiscoveryTest {
    private static final String TOPIC = "versions";
    private static final Qos DURABLE = Qos.reliable().transientLocal();
    private static final String RETYPED =
            "dev::gyre::testing::versions::Retyped.note: the type is string in the writer and int32 in the reader";

    static LongStream seeds() {
        return Simulation.seeds(10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aReaderOfAnotherVersionMatchesOverAFaultyNetwork(long seed) {
        Simulation.run(seed, simulation -> {
            simulation.faults(Faults.losing(0.3));
            var writer = publish(simulation.participant());
            var reader = reader(simulation.participant(), Second.TYPE, DURABLE);
            List<String> read = new ArrayList<>();

            simulation.runUntil(() -> reader.poll((view, _) -> read.add(view.toString()), 1) > 0, SECONDS.toNanos(60));
            assertThat(read).containsExactly("Second[id=3, note=a lo, route=[Place[x=1.5, y=0.0]], added=7]");
            assertThat(writer.status(InconsistentTopic.class).total()).isZero();
            assertThat(reader.status(InconsistentTopic.class).total()).isZero();
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aToolKnowsTheTypeOfEverySampleThoughItsWriterLeavesAtOnce(long seed) {
        Simulation.run(seed, simulation -> {
            simulation.faults(Faults.losing(0.2));
            Participant tool = simulation.participant();
            var reader = reader(
                    tool,
                    new RawType(First.TYPE.name(), First.TYPE.isKeyed(), null),
                    DURABLE.userData(AdaptiveReaders.MARK.getBytes(ISO_8859_1)));
            var writer = publish(simulation.participant());
            simulation.runUntil(() -> reader.poll((_, _) -> {}, 1) > 0, SECONDS.toNanos(60));
            EndpointData announced = tool.discovered(BuiltinTopic.PUBLICATION).getFirst();
            writer.close();
            simulation.runUntil(() -> tool.discovered(BuiltinTopic.PUBLICATION).isEmpty(), SECONDS.toNanos(60));

            CompletableFuture<DynamicType> lookup = tool.lookUpType(announced);
            simulation.advanceMillis(10);
            assertThat(lookup.getNow(null).name()).isEqualTo(First.TYPE.name());
        });
    }

    @Test
    void bothEndsNameTheMemberAndTheRule() {
        Simulation.run(simulation -> {
            try (var log = new LogCapture()) {
                var writer = publish(simulation.participant());
                var reader = reader(simulation.participant(), Retyped.TYPE, DURABLE);
                simulation.advanceMillis(500);

                for (Endpoint endpoint : List.of(writer, reader)) {
                    assertThat(endpoint.matched()).isZero();
                    assertThat(endpoint.status(InconsistentTopic.class))
                            .extracting(InconsistentTopic::total, InconsistentTopic::lastReason)
                            .containsExactly(1L, RETYPED);
                }
                assertThat(log.containing(RETYPED)).hasSize(2);
                assertThat(writer.diagnose(Duration.ofSeconds(2)).findings())
                        .singleElement()
                        .returns(Finding.Code.TYPE_MISMATCH, Finding::code)
                        .asString()
                        .contains(RETYPED);
            }
        });
    }

    @Test
    void theReadersPolicyHoldsAtBothEnds() {
        TypeConsistency policy = TypeConsistency.DEFAULT;
        assertVerdict(Renamed.TYPE, DURABLE, "does not ignore member names");
        assertVerdict(Renamed.TYPE, DURABLE.typeConsistency(policy.ignoreMemberNames(true)), null);
        assertVerdict(Second.TYPE, DURABLE.typeConsistency(policy.ignoreStringBounds(false)), "string bounds");
        assertVerdict(Second.TYPE, DURABLE.typeConsistency(policy.preventTypeWidening(true)), "type widening");
        assertVerdict(Second.TYPE, DURABLE.typeConsistency(policy.allowCoercion(false)), "disallows type coercion");
        assertVerdict(
                First.TYPE, DURABLE.typeConsistency(policy.allowCoercion(false).forceTypeValidation(true)), null);
        assertVerdict(Opaque.named(First.TYPE.name()), DURABLE, null);
        assertVerdict(
                Opaque.named(First.TYPE.name()),
                DURABLE.typeConsistency(policy.forceTypeValidation(true)),
                "forces type validation");
    }

    private static void assertVerdict(DataType<?, ?, ?> type, Qos qos, String rule) {
        Simulation.runOver(Medium.UDP, simulation -> {
            var writer = publish(simulation.participant());
            var reader = reader(simulation.participant(), type, qos);
            simulation.advanceMillis(500);
            for (Endpoint endpoint : List.of(writer, reader)) {
                assertThat(endpoint.matched()).as(rule).isEqualTo(rule == null ? 1 : 0);
                assertThat(String.valueOf(
                                endpoint.status(InconsistentTopic.class).lastReason()))
                        .contains(String.valueOf(rule));
            }
        });
    }

    @Test
    void equalTypesAreNeverLookedUpAndOthersWaitForIt() {
        Simulation.runOver(Medium.UDP, simulation -> {
            boolean[] isBlocked = {true};
            simulation.drop(datagram -> isBlocked[0] && holds(datagram.bytes(), "dds.builtin.TOS."));
            var writer = publish(simulation.participant());
            Participant subscriber = simulation.participant();
            var same = reader(subscriber, First.TYPE, DURABLE);
            simulation.advanceMillis(500);
            var other = reader(simulation.participant(), Second.TYPE, DURABLE);
            simulation.advanceMillis(5000);

            assertThat(List.of(writer.matched(), same.matched(), other.matched()))
                    .containsExactly(1, 1, 0);
            assertThat(other.status(InconsistentTopic.class).total()).isZero();
            isBlocked[0] = false;
            assertThat(simulation.runUntil(() -> writer.matched() == 2 && other.matched() == 1, SECONDS.toNanos(30)))
                    .isTrue();
        });
    }

    @Test
    void aProgramReadsATypeThatItLearnsLater() {
        Simulation.run(simulation -> {
            Participant subscriber = simulation.participant();
            CompletableFuture<DynamicType> lookup = subscriber.lookUpType(TOPIC);
            simulation.advanceMillis(500);
            assertThat(lookup).isNotDone();
            publish(simulation.participant());
            simulation.advanceMillis(500);

            var reader = reader(subscriber, lookup.getNow(null).dataType(), DURABLE);
            var stranger = simulation.participant();
            var retyped = stranger.writer(stranger.topic(TOPIC, Retyped.TYPE), DURABLE);
            simulation.advanceMillis(500);
            List<Object> read = new ArrayList<>();
            reader.poll(
                    (sample, _) -> {
                        read.add(sample.get("note").asString());
                        read.add(sample.get("route").get(0).get("x").asDouble());
                    },
                    16);
            assertThat(read).containsExactly("a long note", 1.5);
            assertThat(retyped.status(InconsistentTopic.class).lastReason()).contains("First.note");
        });
    }

    @Test
    void aLookupSaysWhyItFails() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant participant = simulation.participant();
            var opaque = reader(simulation.participant(), Opaque.named("Bytes"), DURABLE);
            simulation.advanceMillis(500);
            EndpointData endpoint =
                    participant.discovered(BuiltinTopic.SUBSCRIPTION).getFirst();

            var untyped = participant.lookUpType(endpoint);
            simulation.advanceMillis(10);
            opaque.close();
            simulation.advanceMillis(500);
            var gone = participant.lookUpType(endpoint);
            var waiting = participant.lookUpType("nothing");
            simulation.advanceMillis(10);
            participant.close();

            assertThatThrownBy(() -> untyped.getNow(null))
                    .cause()
                    .isInstanceOf(GyreException.class)
                    .hasMessageContaining("announces no type information");
            assertThatThrownBy(() -> gone.getNow(null)).hasMessageContaining("it has gone");
            assertThatThrownBy(() -> waiting.getNow(null)).hasMessageContaining("closed");
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {Rtps.VENDOR_CYCLONE, Rtps.VENDOR_FAST_DDS, Rtps.VENDOR_OPENDDS, 0x0101})
    void onlyCycloneIsSentTheStandardParameter(int vendor) {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant participant = simulation.participant();
            var peer = new ScriptedPeer(simulation, vendor);
            var heard = new StringBuilder();
            simulation.drop(datagram -> {
                heard.append(HexFormat.of().formatHex(datagram.bytes()));
                return false;
            });
            peer.announce(_ -> {});
            Readings.writer(participant, Qos.reliable());
            simulation.advanceMillis(100);

            byte[] information = information(Reading.TYPE);
            String parameter =
                    "7500%02x00%s".formatted(information.length, HexFormat.of().formatHex(information));
            assertThat(heard)
                    .contains(HexFormat.of().formatHex(Reading.TYPE.name().getBytes(UTF_8)));
            assertThat(heard.toString().contains(parameter)).isEqualTo(vendor == Rtps.VENDOR_CYCLONE);
        });
    }

    @Test
    void aPeerWhoseTypeCannotBeHadMatchesByName() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var reader = Readings.reader(simulation.participant(), Qos.bestEffort());
            var silent = new ScriptedPeer(simulation, Rtps.VENDOR_CYCLONE);
            silent.announceWithTypeLookup();
            silent.announceEndpoint(ScriptedPeer.WRITER, TypeDiscoveryTest::unknownType);
            silent.announceEndpoint(
                    EntityId.writer(9, true),
                    out -> out.parameter(Pid.TYPE_INFORMATION).putInt(-1));
            simulation.advanceMillis(2900);
            assertThat(reader.matched())
                    .as("the one whose information cannot be read")
                    .isOne();
            simulation.advanceMillis(200);
            assertThat(reader.matched()).isEqualTo(2);

            var serviceless = new ScriptedPeer(simulation, Rtps.VENDOR_CYCLONE);
            serviceless.announce(_ -> {});
            serviceless.announceEndpoint(ScriptedPeer.WRITER, TypeDiscoveryTest::unknownType);
            assertThat(reader.matched()).isEqualTo(3);
        });
    }

    /** A TypeInformation in the list's byte order, with a complete identifier, its size, and no dependencies. */
    private static void unknownType(ParameterListWriter out) {
        out.parameter(Pid.TYPE_INFORMATION)
                .putInt(48)
                .putInt(0x4000_1002)
                .putInt(40)
                .putInt(36)
                .putInt(20);
        out.putOctet(0xf2)
                .putOctets(new byte[14])
                .putInt(100)
                .putInt(0)
                .putInt(4)
                .putInt(0);
    }

    private static byte[] information(DataType<?, ?, ?> type) {
        return WireType.of(type).descriptor().information(TypeDialect.STANDARD);
    }

    private static boolean holds(byte[] bytes, String text) {
        return ISO_8859_1.decode(ByteBuffer.wrap(bytes)).toString().contains(text);
    }

    private static DataWriter<First, First.Builder> publish(Participant participant) {
        var writer = participant.writer(participant.topic(TOPIC, First.TYPE), DURABLE);
        var sample = new First();
        sample.id = 3;
        sample.note = "a long note";
        sample.route.add(new Place());
        sample.route.getFirst().x = 1.5;
        assertThat(writer.write(sample)).isEqualTo(WriteResult.WRITTEN);
        return writer;
    }

    private static <V> DataReader<V> reader(Participant participant, DataType<?, V, ?> type, Qos qos) {
        return participant.reader(participant.topic(TOPIC, type), qos);
    }
}
