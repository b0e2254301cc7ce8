package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Finding.Code;
import dev.gyre.Status.InconsistentTopic;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.Pid;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two definitions of one type have one name, and only their ROS 2 hashes tell them apart. */
class TypeHashTest {
    private static final String A = "RIHS01_" + "a".repeat(64);
    private static final String B = "RIHS01_" + "b".repeat(64);
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    @AutoClose
    private final LogCapture log = new LogCapture();

    @Test
    void differentHashesDoNotMatchAndBothEndsSaySo() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var writer = writer(simulation.participant(), hashed(A));
            var reader = reader(simulation.participant(), hashed(B));
            simulation.advanceMillis(500);
            write(writer, 0, 1);
            simulation.advanceMillis(500);

            assertThat(takeAll(reader)).isEmpty();
            assertThat(reader.status(InconsistentTopic.class))
                    .returns(writer.guid(), InconsistentTopic::lastPeer)
                    .returns(Reading.TYPE.name(), InconsistentTopic::lastTypeName)
                    .returns(A, InconsistentTopic::lastTypeHash);
            assertThat(writer.status(InconsistentTopic.class).lastTypeHash()).isEqualTo(B);
            for (Endpoint endpoint : List.of(writer, reader)) {
                assertThat(endpoint.matched()).isZero();
                assertThat(endpoint.status(InconsistentTopic.class).total()).isOne();
                assertThat(log.containing(endpoint.guid().toString()))
                        .singleElement()
                        .asString()
                        .contains("type hash", A, B, "ignoreTypeHash");
                assertThat(endpoint.diagnose(TIMEOUT).findings())
                        .singleElement()
                        .returns(Code.TYPE_MISMATCH, Finding::code)
                        .asString()
                        .contains(A, B);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "typehash=RIHS01_ab;, typehash=RIHS01_AB;, true",
        "typehash=RIHS01_ab;, '', true",
        "typehash=RIHS01_ab;, typehash=RIHS02_cd;, true",
        "typehash=RIHS01_ab;, typehash=RIHS01_00;, true",
        "typehash=RIHS01_ab;, sertypehash=RIHS01_cd;, true",
        "sertypehash=RIHS01_ef;typehash=RIHS01_ab;, sertypehash=RIHS01_cd;typehash=RIHS01_ab;, true",
        "typehash=RIHS01_ab;, typehash=RIHS01_0b;, false",
        "serviceid=1.2;typehash=RIHS01_ab;, typehash=RIHS01_cd;clientid=3.4;, false"
    })
    void onlyTwoKnownHashesAreCompared(String offered, String requested, boolean matches) {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var writer = writer(participant, withUserData(offered));
            var reader = reader(participant, withUserData(requested));

            assertThat(List.of(writer.matched(), reader.matched())).containsOnly(matches ? 1 : 0);
        });
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true"})
    void eitherEndCanWaiveTheCheckForBoth(boolean doesWriter, boolean doesReader) {
        Simulation.run(simulation -> {
            var writer =
                    writer(simulation.participant(), hashed(A).transientLocal().ignoreTypeHash(doesWriter));
            var reader = reader(simulation.participant(), hashed(B).ignoreTypeHash(doesReader));
            awaitMatch(writer, 1);
            write(writer, 0, 1);
            awaitAcknowledgments(writer);

            assertThat(takeAll(reader)).containsExactly(1L);
            assertThat(reader.status(InconsistentTopic.class).total()).isZero();
            Diagnosis diagnosis = reader.diagnose(TIMEOUT);
            assertThat(diagnosis.findings()).isEmpty();
            assertThat(diagnosis.toString()).contains("which one of them ignores");
        });
    }

    @Test
    void aChangeOfHashEndsAMatchOrMakesOne() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), hashed(A));
            var reader = reader(simulation.participant(), hashed(A));
            for (String hash : List.of(A, B, A)) {
                writer.qos(hashed(hash));
                simulation.advanceMillis(500);

                assertThat(List.of(writer.matched(), reader.matched())).containsOnly(hash.equals(A) ? 1 : 0);
            }
        });
    }

    @Test
    void anotherVendorsWriterThatMatchesRegardlessIsNotKeptWaiting() {
        Simulation.run(simulation -> {
            var reader = reader(simulation.participant(), hashed(B));
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(ScriptedPeer.WRITER, out -> {
                ScriptedPeer.reliable(out);
                out.parameter(Pid.USER_DATA).putOctetSequence(hashed(A).userData());
            });

            peer.sendData(1, 2, 3);
            peer.heard();
            peer.send(message -> message.heartbeat(EntityId.UNKNOWN, ScriptedPeer.WRITER, 1, 3, 1, false));

            assertThat(peer.heard()).containsExactly("ACKNACK 4 []");
            assertThat(takeAll(reader)).isEmpty();
            assertThat(reader.matched()).isZero();
        });
    }

    private static Qos hashed(String hash) {
        return withUserData("typehash=" + hash + ";");
    }

    private static Qos withUserData(String text) {
        return Qos.reliable().userData(text.getBytes(StandardCharsets.UTF_8));
    }
}
