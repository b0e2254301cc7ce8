package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.Qos;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Program;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that watch and record, on a topic that Cyclone DDS and Fast DDS use at once. */
@Execution(ExecutionMode.CONCURRENT)
class ToolsIT {
    private static final Topic TOPIC = Topic.named("Scan");
    private static final String TYPES = " --types src/test/types/keyed.idl";

    /** The encapsulation header, a key of up to three letters, the value and the filler's length. */
    private static final int FIXED_BYTES = 20;

    @RegisterExtension
    final Peers peers = new Peers();

    @Test
    void publishersWithDifferentOffersAreListedAndMeasured() {
        Writer cyclone = peers.start(Vendor.CYCLONE).writer(TOPIC, Qos.bestEffort());
        Writer fastDds =
                peers.start(Vendor.FAST_DDS).writer(TOPIC, Qos.reliable().transientLocal());

        Program hz = gyre("hz Scan");
        writeUntilMeasured(cyclone, 100, hz);
        writeUntilMeasured(fastDds, 1000, hz);
        assertThat(hz.terminate().summary().path("samples").asInt()).isGreaterThanOrEqualTo(2);

        assertThat(values(gyre("ls --wait 2"), "/name", "/types/0", "/publishers"))
                .containsExactly("Scan interop::Named 2");
        assertThat(values(gyre("info Scan --wait 2"), "/vendor", "/keyed", "/qos/reliability", "/qos/durability"))
                .containsExactlyInAnyOrder(
                        "Cyclone DDS true best-effort volatile", "Fast DDS true reliable transient-local");
    }

    @Test
    void theirSamplesAreShownRecordedAndPlayedBackToThem(@TempDir Path directory) {
        Path bag = directory.resolve("scan.mcap");
        List<Sample> samples = List.of(new Sample("cy", 1, 3), new Sample("fa", 2, 100_001));
        List<Peer> publishers = List.of(peers.start(Vendor.CYCLONE), peers.start(Vendor.FAST_DDS));
        for (int i = 0; i < samples.size(); i++) {
            publishers.get(i).writer(TOPIC, Qos.reliable().transientLocal()).write(samples.get(i));
        }

        assertThat(values(gyre("echo Scan --count 2" + TYPES), "/name", "/value"))
                .containsExactlyInAnyOrder("cy 1", "fa 2");
        gyre("record Scan -o " + bag).awaitAtLeast("messages", 2).terminate().awaitSuccess();
        publishers.forEach(Peer::kill);

        List<Reader> readers = Stream.of(Vendor.CYCLONE, Vendor.FAST_DDS)
                .map(vendor -> peers.start(vendor).reader(TOPIC, Qos.reliable().keepLast(10)))
                .toList();
        gyre("play --wait-matching 2 --rate 100 " + bag).awaitSuccess();
        gyre("pub Scan interop::Named {\"name\":\"gy\",\"value\":3} --once --wait-matching 2" + TYPES)
                .awaitSuccess();

        for (Reader reader : readers) {
            reader.await(new Sample("gy", 3));
            assertThat(reader.samples())
                    .containsExactlyInAnyOrder(samples.getFirst(), samples.getLast(), new Sample("gy", 3));
        }
    }

    @ParameterizedTest
    @CsvSource({"CYCLONE, false", "FAST_DDS, false", "FAST_DDS, true"})
    void anEchoThatWasThereFirstCountsAsOneSubscriber(Vendor vendor, boolean isDurable) {
        Peer peer = peers.start(vendor);
        Program echo = gyre("echo Scan interop::Named --count 1" + TYPES);
        echo.await("its first reminder", program -> program.errors().contains("nothing publishes"));

        Writer writer = peer.writer(TOPIC, isDurable ? Qos.reliable().transientLocal() : Qos.reliable());
        writer.awaitMatch();
        if (isDurable) {
            writer.await("the durable reader", () -> writer.count("matched 1") + writer.count("matched 2") > 1);
        }
        writer.repeatUntil("a sample", () -> !echo.output().isEmpty(), () -> writer.write(new Sample("key", 1)));

        assertThat(values(echo, "/name", "/value")).containsExactly("key 1");
        assertThat(writer.events())
                .contains("matched 1")
                .doesNotContain("matched 2")
                .noneMatch(event -> event.startsWith("incompatible"));
    }

    private Program gyre(String arguments) {
        return peers.network.start(Jvm.BRIEF.gyre(arguments + " --json"));
    }

    private static void writeUntilMeasured(Writer writer, int size, Program hz) {
        writer.repeatUntil(
                "a second of samples with " + size + " bytes of filler",
                () -> hz.jsonLines().stream()
                        .anyMatch(line -> line.path("mean_bytes").asDouble() == FIXED_BYTES + size),
                () -> writer.write(new Sample("key", 0, size)));
    }

    /** For each line of a command that succeeds, the values at these JSON pointers. */
    private static List<String> values(Program command, String... pointers) {
        return command.awaitSuccess().jsonLines().stream()
                .map(line -> String.join(
                        " ",
                        Arrays.stream(pointers)
                                .map(line::at)
                                .map(JsonNode::asText)
                                .toList()))
                .toList();
    }
}
