package dev.gyre.internal.cli.bag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Qos;
import dev.gyre.internal.cli.Processes;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.recorder.BagWriter;
import dev.gyre.recorder.BagWriterOptions;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ReadingCommandsTest {
    private static final String HOSTILE = "red\033[31m\nline";

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void writeTheBag() {
        file = directory.resolve("run.mcap");
        try (var bag = BagWriter.create(file, BagWriterOptions.defaults())) {
            var frames = bag.topic("/frames", Header.TYPE, Qos.bestEffort());
            var hostile = bag.topic(HOSTILE, Header.TYPE, Qos.reliable());
            var header = new Header();
            header.frameId = HOSTILE;
            hostile.write(0, header);
            for (int i = 0; i <= 20; i++) {
                header.frameId = "f" + i;
                frames.write(i * 100_000_000L, header);
            }
        }
    }

    @Test
    void infoCountsEachTopicAndTheBagsTextStaysText() {
        Program text = offline("bag info " + file);
        Program json = offline("bag info --json " + file);
        Program all = offline("bag cat " + file);

        assertThat(text.awaitSuccess().output())
                .contains("2.000 s")
                .containsPattern("/frames +std_msgs/msg/Header +21 +10.00 +best-effort, volatile");
        assertThat(json.awaitSuccess().jsonLines())
                .map(line -> line.get("topic").asText() + " " + line.get("type").asText() + " " + line.get("messages"))
                .containsExactly("/frames std_msgs/msg/Header 21", HOSTILE + " std_msgs/msg/Header 1");
        assertThat(all.awaitSuccess().output()).contains("# /frames at 0.100000 s\nstamp:");
        for (Program program : List.of(text, json, all)) {
            assertThat(program.output()).contains("red").doesNotContain("\033", "\nline");
        }
    }

    @Test
    void catPrintsAPartAndSaysWhereAFileIsCut() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length - 50));
        Program cat = offline(
                "bag cat --topics /fr.* %s --start-offset 1 --duration 0.2 --field frame_id --json".formatted(file));

        assertThat(cat.awaitSuccess().output().lines()).containsExactly("\"f10\"", "\"f11\"");
        assertThat(cat.errors()).containsPattern("unfinished: it stops at byte \\d+");
    }

    @Test
    void keysStepThroughAPausedBag() {
        Program player = processes.gyre(
                "play --clock %s --exclude (?s)red.* /absent --remap /frames:=/old -p --wait-matching 0 --json"
                        .formatted(file));

        assertThat(player.tell("s\033[Csq").summary().get("messages").asInt()).isEqualTo(3);
        assertThat(player.output()).contains("\"topic\":\"/old\"").doesNotContain("red");
        assertThat(player.errors()).contains("paused at 0.200 s, 3 messages", "matches /absent");
    }

    private Program offline(String arguments) {
        return processes.start(new ProcessBuilder(Commands.gyre(arguments)));
    }
}
