package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.Finding.Code;
import dev.gyre.PolicyConflict.Policy;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Pulse;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an endpoint says when it is asked why nothing arrives, up to the step that needs a real host. */
class DiagnosisTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final Duration PERIOD = Duration.ofMillis(20);

    @Test
    void aloneItFindsNoPeersAndGuessesNothingMore() {
        Simulation.run(simulation -> {
            var reader = reader(simulation.participant(), Qos.reliable());

            assertThat(codes(reader)).containsExactly(Code.NO_PEERS);
        });
    }

    @Test
    void aHealthyPairHasNoFindingsAndItsRateIsGiven() {
        Pair.run(Qos.reliable().deadline(PERIOD), Qos.reliable().keepAll(), pair -> {
            pair.writer().watch(Status.DeadlineMissed.class, _ -> write(pair.writer(), 0, 1));
            write(pair.writer(), 0, 1);
            long startNs = pair.simulation().nowNs();

            Diagnosis diagnosis = pair.reader().diagnose(Duration.ofMinutes(1));

            assertThat(pair.simulation().nowNs() - startNs).isLessThan(TIMEOUT.toNanos());
            assertThat(diagnosis.findings()).isEmpty();
            assertThat(diagnosis.toString())
                    .containsPattern("publishes at (50|49.9) Hz")
                    .endsWith("No problem found.");
            assertThat(codes(pair.writer())).isEmpty();
            assertThat(pair.writer().matched()).isOne();
            assertThat((long) Readings.takeAll(pair.reader()).size()).isBetween(written(pair) - 1, written(pair));
        });
    }

    @Test
    void aPublisherThatWritesNothingIsSilentFromBothEnds() {
        Pair.run(Qos.reliable(), Qos.reliable(), pair -> {
            assertThat(codes(pair.reader())).containsExactly(Code.SILENT_PUBLISHER);
            assertThat(codes(pair.writer())).containsExactly(Code.SILENT_PUBLISHER);
        });
    }

    @Test
    void anIdlePublisherBesideABusyOneIsNoFault() {
        Pair.run(Qos.reliable(), Qos.reliable().keepAll(), pair -> {
            var busy = pair.otherWriter(Qos.reliable().deadline(PERIOD));
            busy.watch(Status.DeadlineMissed.class, _ -> write(busy, 0, 1));
            write(busy, 0, 1);

            Diagnosis diagnosis = pair.reader().diagnose(TIMEOUT);

            assertThat(diagnosis.findings()).isEmpty();
            assertThat(diagnosis.toString()).contains("has sent nothing meanwhile", "publishes at");
        });
    }

    @Test
    void aDurablePublisherThatHasWrittenOnceIsNotSilent() {
        Qos latched = Qos.reliable().transientLocal();
        Pair.run(latched, latched, pair -> {
            pair.send(0, 1);

            assertThat(codes(pair.reader())).isEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource({"15, false, true", "15, true, false", "5, false, false", "-15, false, false"})
    void aClockThatIsBehindByMoreThanTheLifespanIsNamed(int behindSeconds, boolean ignoresLifespan, boolean isFault) {
        Qos offered = Qos.reliable().deadline(PERIOD).lifespan(Duration.ofSeconds(10));
        Pair.run(offered, Qos.reliable().keepAll().ignoreLifespan(ignoresLifespan), pair -> {
            pair.simulation().stepWallClock(pair.publisher(), Duration.ofSeconds(-behindSeconds));
            pair.writer().watch(Status.DeadlineMissed.class, _ -> write(pair.writer(), 0, 1));
            write(pair.writer(), 0, 1);

            List<Finding> findings = pair.reader().diagnose(TIMEOUT).findings();

            assertThat(findings)
                    .hasSize(isFault ? 1 : 0)
                    .allSatisfy(finding -> assertThat(finding.toString())
                            .startsWith("clock-mismatch")
                            .contains("15 s old", "lifespan is 10 s", "Synchronize the clocks"));
        });
    }

    @Test
    void aMissingEndIsNamed() {
        Simulation.run(simulation -> {
            Participant one = simulation.participant();
            Participant other = simulation.participant();
            var reader = reader(one, Qos.reliable());
            var writer = other.writer(other.topic("unrelated", Reading.TYPE), Qos.reliable());

            assertThat(codes(reader)).containsExactly(Code.NO_PUBLISHER);
            assertThat(codes(writer)).containsExactly(Code.NO_SUBSCRIBER);
        });
    }

    @ParameterizedTest
    @CsvSource({"rt/readings, ROS puts rt", "left/readings, one namespace", "raedings, change"})
    void aNearMissIsNamedFromBothEnds(String name, String fix) {
        Simulation.run(simulation -> {
            Participant other = simulation.participant();
            var writer = other.writer(other.topic(name, Reading.TYPE), Qos.reliable());
            var reader = reader(simulation.participant(), Qos.reliable());

            List<Finding> findings = reader.diagnose(TIMEOUT).findings();
            assertThat(findings).map(Finding::code).containsExactly(Code.NAME_MISMATCH, Code.NO_PUBLISHER);
            assertThat(findings.getFirst().message()).contains('"' + name + '"', "\"readings\"");
            assertThat(findings.getFirst().fix()).contains(fix);
            assertThat(codes(writer)).containsExactly(Code.NAME_MISMATCH, Code.NO_SUBSCRIBER);
        });
    }

    @Test
    void aSimilarNameWithAnotherTypeIsNoNearMiss() {
        Simulation.run(simulation -> {
            Participant other = simulation.participant();
            other.writer(other.topic("left/readings", Pulse.TYPE), Qos.reliable());

            assertThat(codes(reader(simulation.participant(), Qos.reliable()))).containsExactly(Code.NO_PUBLISHER);
        });
    }

    @Test
    void anotherTypeIsNamed() {
        Simulation.run(simulation -> {
            Participant other = simulation.participant();
            other.writer(other.topic(Readings.TOPIC, Pulse.TYPE), Qos.reliable());

            assertThat(reader(simulation.participant(), Qos.reliable())
                            .diagnose(TIMEOUT)
                            .findings())
                    .singleElement()
                    .satisfies(finding -> assertThat(finding.toString())
                            .startsWith("type-mismatch")
                            .contains("Pulse", "Reading"));
        });
    }

    @Test
    void onlyAnEndpointThatMeetsNobodyIsInTheWrongPartitionAndItsNameCannotDriveATerminal() {
        Qos latched = Qos.reliable().transientLocal();
        Pair.run(latched.partitions("left"), latched.partitions("l*"), pair -> {
            pair.send(0, 1);
            var stranded = reader(pair.simulation().participant(), latched.partitions("\033[2Jright"));

            assertThat(codes(pair.reader())).isEmpty();
            assertThat(codes(pair.writer())).isEmpty();
            Diagnosis diagnosis = stranded.diagnose(TIMEOUT);
            assertThat(diagnosis.findings()).map(Finding::code).containsExactly(Code.PARTITION_MISMATCH);
            assertThat(diagnosis.toString())
                    .contains("u001b[2Jright", "\"left\"")
                    .doesNotContain("\033");
        });
    }

    @Test
    void everyFailingPolicyHasAFindingWithTheSmallestChange() {
        Simulation.run(simulation -> {
            writer(simulation.participant(), Qos.bestEffort());
            var reader = reader(
                    simulation.participant(),
                    Qos.reliable().transientLocal().liveliness(Liveliness.AUTOMATIC, Duration.ofSeconds(1)));

            List<Finding> findings = reader.diagnose(TIMEOUT).findings();

            assertThat(findings)
                    .map(finding -> finding.conflict().orElseThrow().policy())
                    .containsExactly(Policy.RELIABILITY, Policy.DURABILITY, Policy.LIVELINESS);
            assertThat(findings.getFirst().message())
                    .contains("offers the reliability BEST_EFFORT", "requests RELIABLE");
            assertThat(findings.getFirst().fix()).startsWith("Set the reliability of this subscriber to BEST_EFFORT");
            assertThat(findings.getLast().fix())
                    .startsWith("Set the liveliness lease of this subscriber to infinite")
                    .endsWith("to 1000 ms.");
        });
    }

    @Test
    void thePublisherIsTheOneToChangeIfItFailsSeveralSubscribers() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.bestEffort());
            reader(simulation.participant(), Qos.reliable());
            reader(simulation.participant(), Qos.reliable());

            assertThat(writer.diagnose(TIMEOUT).findings())
                    .hasSize(2)
                    .allSatisfy(finding ->
                            assertThat(finding.fix()).startsWith("Set the reliability of this publisher to RELIABLE"));
        });
    }

    @Test
    void closingTheEndpointEndsADiagnosisWithNoVerdictOnFlow() {
        Pair.run(Qos.reliable().deadline(Duration.ofSeconds(2)), Qos.reliable(), pair -> {
            pair.writer().watch(Status.DeadlineMissed.class, _ -> pair.reader().close());
            pair.send(0, 1);

            Diagnosis diagnosis = pair.reader().diagnose(Duration.ofHours(1));

            assertThat(diagnosis.findings()).isEmpty();
            assertThat(diagnosis.toString()).contains("cut short");
            assertThatIllegalStateException().isThrownBy(() -> pair.reader().diagnose(TIMEOUT));
        });
    }

    private static long written(Pair pair) {
        return pair.writer().metrics().count(Counter.SAMPLES_WRITTEN);
    }

    private static List<Code> codes(Endpoint endpoint) {
        return endpoint.diagnose(TIMEOUT).findings().stream().map(Finding::code).toList();
    }
}
