package dev.gyre.internal.cli.bag;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.cli.Processes;
import dev.gyre.internal.cli.common.Worker;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagCursor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BagCommandsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final RawType IMAGE = new RawType("sensor_msgs::msg::dds_::Image_", false, null);
    private static final int LENGTH = 50_000;

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path directory;

    private Participant participant;
    private DataWriter<DirectBuffer, ?> camera;
    private Path file;

    @BeforeEach
    void publish() {
        file = directory.resolve("run.mcap");
        participant = Participant.open(
                ParticipantOptions.defaults().localhostOnly(true).domain(processes.domain()));
        camera = participant.writer(
                participant.topic("rt/camera", IMAGE), Qos.reliable().keepAll());
    }

    @AfterEach
    void leave() {
        participant.close();
    }

    @Test
    void whatIsRecordedPlaysInAnotherProcess() throws IOException {
        Files.writeString(file, "an older recording");
        Program recorder = processes.gyre("record /camera /absent --force --json -o " + file);
        assertThat(camera.waitForMatch(1, PATIENCE)).isTrue();
        IntStream.range(0, 100).forEach(i -> assertThat(camera.write(frame(i))).isEqualTo(WriteResult.WRITTEN));
        assertThat(camera.waitForAcknowledgments(PATIENCE)).isTrue();

        JsonNode recorded = recorder.terminate().summary();
        assertThat(recorded.get("messages").asInt()).isEqualTo(100);
        assertThat(recorded.get("bytes").asLong()).isEqualTo(Files.size(file));
        assertThat(recorder.errors()).contains("nothing published /absent");
        assertThat(recorder.errors().lines()).as("no library's banner").allMatch(line -> line.startsWith("gyre: "));

        var reader = participant.reader(
                participant.topic("rt/camera", IMAGE), Qos.reliable().keepAll());
        Program player = processes.gyre("play --no-shm --wait-matching 1 --rate 2 --json " + file);
        assertThat(player.summary().get("messages").asInt()).isEqualTo(100);
        assertThat(player.errors()).contains("(100%), 100 messages, 0 lost");
        List<Integer> played = new ArrayList<>();
        reader.poll((payload, _) -> played.add(numberOf(payload)), 1000);
        assertThat(played).isEqualTo(upTo(100));
    }

    @Test
    void afterAKillEveryWholeMessageIsThere() {
        Program recorder = processes.gyre("record --all --json -o " + file);
        assertThat(camera.waitForMatch(1, PATIENCE)).isTrue();
        try (var _ = flood()) {
            recorder.awaitAtLeast("messages", 50).signal("KILL").awaitExit();
        }

        List<Integer> frames = framesIn(file);
        assertThat(frames).isEqualTo(upTo(frames.size()));
        assertThat(frames)
                .hasSizeGreaterThanOrEqualTo(
                        recorder.jsonLines().getLast().get("messages").asInt());
        Program player = processes.gyre("play --wait-matching 0 --rate 1000 --json " + file);
        assertThat(player.summary().get("messages").asInt()).isEqualTo(frames.size());
        assertThat(player.errors()).contains("unfinished");

        Path repaired = directory.resolve("repaired.mcap");
        Program converter = processes.start(new ProcessBuilder(
                Commands.gyre("bag convert %s -o %s --compression zstd --json".formatted(file, repaired))));
        assertThat(converter.summary().get("messages").asInt()).isEqualTo(frames.size());
        assertThat(Bag.open(repaired).isFinished()).isTrue();
        assertThat(framesIn(repaired)).isEqualTo(frames);
    }

    @Test
    void aSignalAndAServiceCallEachWriteASnapshot() {
        Path bag = directory.resolve("incidents");
        Program recorder = processes.gyre("record -e ^/cam --snapshot 600 --snapshot-memory 1M --json -o " + bag);
        assertThat(camera.waitForMatch(1, PATIENCE)).isTrue();
        recorder.await("its handler", program -> program.errors().contains("kill -USR1"));
        IntStream.range(0, 3).forEach(i -> assertThat(camera.write(frame(i))).isEqualTo(WriteResult.WRITTEN));
        assertThat(camera.waitForAcknowledgments(PATIENCE)).isTrue();

        recorder.signal("USR1").await("a snapshot", program -> program.output().contains("incidents_0.mcap"));
        assertThat(framesIn(bag)).isEqualTo(upTo(3));

        assertThat(camera.write(frame(3))).isEqualTo(WriteResult.WRITTEN);
        assertThat(camera.waitForAcknowledgments(PATIENCE)).isTrue();
        Program caller = processes.gyre("call /gyre_recorder/snapshot std_srvs/srv/Trigger --timeout 60");
        assertThat(caller.awaitSuccess().output()).contains("incidents_1.mcap");
        assertThat(recorder.terminate().summary().get("messages").asInt()).isEqualTo(4);
        assertThat(framesIn(bag)).isEqualTo(upTo(4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --compression zstd --split-size 1M"})
    @EnabledOnOs(OS.LINUX)
    void aFullDiskEndsInAFinishedBag(String options) throws IOException {
        List<String> unshare = List.of("unshare", "--user", "--map-root-user", "--mount");
        try (Program probe = Program.start(Commands.withWords(unshare, "mount -t tmpfs tmpfs " + directory))) {
            assumeTrue(probe.awaitExit() == 0, "a small disk needs leave to make namespaces");
        }
        String script =
                "cd \"$0\" && mount -t tmpfs -o size=5m tmpfs small && { \"$@\"; status=$?; cp -r small/* .; exit $status; }";
        Files.createDirectory(directory.resolve("small"));
        List<String> command = new ArrayList<>(unshare);
        command.addAll(List.of("sh", "-c", script, directory.toString()));
        command.addAll(Commands.gyre(
                "record /camera --json -o small/run.mcap --localhost --domain " + processes.domain() + options));
        Program recorder = processes.start(new ProcessBuilder(command));
        assertThat(camera.waitForMatch(1, PATIENCE)).isTrue();
        try (var _ = flood()) {
            assertThat(recorder.awaitExit()).as("%s", recorder).isEqualTo(1);
        }

        assertThat(recorder.errors().lines().toList().getLast())
                .matches("gyre: cannot write small/run.mcap(/run_\\d.mcap)?: .+");
        assertThat(Bag.open(file).isFinished()).isTrue();
        assertThat(framesIn(file))
                .hasSizeGreaterThan(options.isEmpty() ? 75 : 50)
                .isEqualTo(upTo(recorder.jsonLines().getLast().get("messages").asInt()));
    }

    @Test
    void badInputIsOneLineAndLosesNothing() throws IOException {
        Files.writeString(file, "precious");
        Map<String, Program> refusals = Map.of(
                "--force", processes.gyre("record /camera -o " + file),
                "--all", processes.gyre("record -o " + file),
                "not an MCAP file", processes.gyre("play " + file));

        refusals.forEach((mention, program) -> {
            assertThat(program.awaitExit()).as("%s", program).isEqualTo(2);
            assertThat(program.errors()).hasLineCount(1).contains(mention);
        });
        assertThat(file).hasContent("precious");
    }

    @Test
    void recordingNothingIsAFailure() {
        Program recorder = processes.gyre("record /absent --duration 0.1 -o " + file);

        assertThat(recorder.awaitExit()).isEqualTo(1);
        assertThat(recorder.errors()).contains("gyre doctor /absent");
        assertThat(Bag.open(file).messageCount()).isZero();
    }

    /** Publishes a frame each millisecond, up to 200 MB. */
    private Worker flood() {
        int[] next = {0};
        return new Worker("flood", () -> {
            if (next[0] < 4000 && camera.write(frame(next[0])) == WriteResult.WRITTEN) {
                next[0]++;
            }
            LockSupport.parkNanos(1_000_000);
        });
    }

    private static DirectBuffer frame(int number) {
        byte[] noise = new byte[LENGTH];
        new Random(number).nextBytes(noise);
        var frame = new UnsafeBuffer(noise);
        frame.putInt(0, 0);
        frame.putByte(1, (byte) 1);
        frame.putInt(Integer.BYTES, number);
        return frame;
    }

    private static int numberOf(DirectBuffer payload) {
        int number = payload.getInt(Integer.BYTES);
        assertThat(payload.compareTo(frame(number)))
                .as("frame %d is whole", number)
                .isZero();
        return number;
    }

    private static List<Integer> framesIn(Path bag) {
        List<Integer> numbers = new ArrayList<>();
        try (BagCursor cursor = Bag.open(bag).messages()) {
            while (cursor.next()) {
                numbers.add(numberOf(cursor.payload()));
            }
        }
        return numbers;
    }

    private static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
