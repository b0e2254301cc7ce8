package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.DataPath;
import dev.gyre.Qos;
import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sets up each fault between real processes, and asks {@code gyre doctor} in another. */
@Execution(ExecutionMode.CONCURRENT)
class DoctorIT {
    private static final Topic SCAN = Topic.numbered("rt/scan");
    private static final String DOCTOR = "doctor /scan";

    @RegisterExtension
    final Peers peers = new Peers();

    @Test
    void noPeers() {
        assertThat(codes(findings(DOCTOR + " --timeout 1"))).containsExactly("no-peers");
    }

    @Test
    void otherDomain() {
        peers.network
                .start(Ddsperf.command("-i 7 pub 10Hz"))
                .await("its start", program -> !program.output().isEmpty());

        List<JsonNode> findings = findings("doctor --timeout 1");

        assertThat(codes(findings)).containsExactly("no-peers", "other-domain");
        assertThat(findings.getLast().path("message").asText()).contains("domain 7");
    }

    /** Fast DDS announces itself every three seconds. */
    @Test
    void otherDomainIsHeardWithoutJoiningIt() {
        Reader reader = peers.start(Vendor.FAST_DDS).reader(SCAN, Qos.reliable());

        List<JsonNode> findings = findings(DOCTOR + " --domain 3 --timeout 8");

        assertThat(codes(findings)).containsExactly("no-peers", "other-domain");
        assertThat(findings.getLast().path("message").asText()).contains("domain 0 (Fast DDS at 127.0.0.1)");
        assertThat(reader.events()).isEmpty();
    }

    @Test
    void nameMismatchAndNoPublisher() {
        peers.start(Vendor.CYCLONE).writer(Topic.numbered("scan"), Qos.reliable());
        peers.start(Vendor.FAST_DDS).reader(SCAN, Qos.reliable());

        List<JsonNode> findings = findings(DOCTOR);

        assertThat(codes(findings)).containsExactly("name-mismatch", "no-publisher");
        assertThat(findings.getFirst().path("message").asText())
                .contains("Cyclone DDS", "Fast DDS", "\"scan\"", "\"rt/scan\"");
        assertThat(codes(findings("doctor"))).containsExactly("name-mismatch");
    }

    @Test
    void noSubscriber() {
        peers.start(Vendor.FAST_DDS).writer(SCAN, Qos.reliable());

        assertThat(codes(findings(DOCTOR))).containsExactly("no-subscriber");
    }

    @Test
    void typeMismatch() {
        peers.start(Vendor.FAST_DDS).writer(Topic.named(SCAN.name()), Qos.reliable());
        peers.start(Vendor.CYCLONE).reader(SCAN, Qos.reliable());

        List<JsonNode> findings = findings(DOCTOR + " --timeout 60");

        assertThat(codes(findings)).containsExactly("type-mismatch");
        assertThat(findings.getFirst().path("message").asText()).contains("interop::Named", "interop::Numbered");
    }

    @Test
    void partitionMismatch() {
        peers.start(Vendor.CYCLONE).writer(SCAN, Qos.reliable());
        Reader reader = peers.start(Vendor.GYRE).reader(SCAN, Qos.reliable());
        reader.await("matched 1");
        reader.tell("partition left");
        reader.await("matched 0");

        assertThat(codes(findings(DOCTOR + " --timeout 60"))).containsExactly("partition-mismatch");
    }

    @Test
    void qosMismatch() {
        peers.start(Vendor.CYCLONE).writer(SCAN, Qos.bestEffort());
        peers.start(Vendor.FAST_DDS).reader(SCAN, Qos.reliable().transientLocal());

        assertThat(findings(DOCTOR + " --timeout 60"))
                .map(line -> Stream.of("code", "policy", "offered", "requested")
                        .map(key -> line.path(key).asText())
                        .toList())
                .containsExactly(
                        List.of("qos-mismatch", "reliability", "BEST_EFFORT", "RELIABLE"),
                        List.of("qos-mismatch", "durability", "VOLATILE", "TRANSIENT_LOCAL"));
    }

    @Test
    void silentPublisher() {
        new Peers.Ends(peers.start(Vendor.FAST_DDS), peers.start(Vendor.CYCLONE)).match(SCAN, Qos.reliable());

        assertThat(codes(findings(DOCTOR))).containsExactly("silent-publisher");
    }

    /** From Cyclone the samples wait in the reader's history, and from Gyre in shared memory. */
    @ParameterizedTest
    @EnumSource(names = {"CYCLONE", "GYRE"})
    void readerStalled(Vendor vendor) {
        Writer writer = peers.start(vendor).writer(SCAN, Qos.reliable());
        peers.start(Vendor.GYRE).idleReader(SCAN, Qos.reliable().keepLast(5)).await("matched 1");

        assertThat(codes(findings(whileWriting(writer, DOCTOR + " --json")))).containsExactly("reader-stalled");
    }

    @Test
    void readerInAStoppedProcess() {
        var ends = new Peers.Ends(peers.start(Vendor.CYCLONE), peers.start(Vendor.GYRE));
        Writer writer = ends.match(SCAN, Qos.reliable()).writer();
        Program doctor = start(DOCTOR + " --json");
        writer.await("matched 2");
        ends.reading().freeze();

        assertThat(codes(findings(whileWriting(writer, doctor)))).containsExactly("reader-stalled");
    }

    @Test
    void aPublisherAsRootAndASubscriberAsAnotherUser() {
        Writer writer = peers.start(Vendor.GYRE).writer(SCAN, Qos.reliable());
        var command = new ArrayList<>(List.of("setpriv", "--reuid=4242", "--regid=4242", "--clear-groups"));
        command.addAll(Vendor.GYRE.command());
        Program subscriber = peers.network.start(command);
        new Peer(subscriber).reader(SCAN, Qos.reliable().keepLast(100)).await("matched 1");
        String cure = DataPath.UDP_OTHER_USER.description();

        subscriber.await("a warning", process -> process.errors().contains(cure));
        List<JsonNode> findings = findings(whileWriting(writer, DOCTOR + " --json --timeout 60"));

        assertThat(codes(findings)).containsExactly("udp-fallback");
        assertThat(findings.getFirst().path("fix").asText()).isEqualTo(cure);
    }

    @ParameterizedTest
    @EnumSource
    void aHealthySystemHasNoFindings(Vendor vendor) {
        Writer writer = peers.start(vendor).writer(SCAN, Qos.reliable());
        for (Vendor reading : Vendor.values()) {
            peers.start(reading).reader(SCAN, Qos.reliable().keepLast(100)).await("matched 1");
        }

        assertThat(whileWriting(writer, DOCTOR + " --timeout 60").awaitSuccess().output())
                .contains(
                        "The interface is lo",
                        "Found 4 peers",
                        "1 publisher and 3 subscribers",
                        "publishes at",
                        "No problem found.")
                .doesNotContain("\033");
        assertThat(whileWriting(writer, "doctor --json --timeout 60")
                        .awaitSuccess()
                        .output())
                .isEmpty();
    }

    private Program start(String arguments) {
        return peers.network.start(Jvm.BRIEF.gyre(arguments));
    }

    private Program whileWriting(Writer writer, String arguments) {
        return whileWriting(writer, start(arguments));
    }

    private static Program whileWriting(Writer writer, Program doctor) {
        writer.repeatUntil(
                "the doctor's end", () -> !doctor.handle().isAlive(), () -> writer.write(new Sample("1", 0)));
        return doctor;
    }

    private List<JsonNode> findings(String arguments) {
        return findings(start(arguments + " --json"));
    }

    private static List<JsonNode> findings(Program doctor) {
        assertThat(doctor.awaitExit()).as("%s", doctor).isOne();
        return doctor.jsonLines();
    }

    private static List<String> codes(List<JsonNode> findings) {
        assertThat(findings)
                .allSatisfy(line -> assertThat(line.path("fix").asText()).isNotBlank());
        return findings.stream().map(line -> line.path("code").asText()).toList();
    }
}
