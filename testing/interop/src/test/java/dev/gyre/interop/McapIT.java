package dev.gyre.interop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagCursor;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Gyre's files against MCAP's own reader and writer, which {@code npm ci} installs in {@code src/test/mcap}. */
class McapIT {
    private static final Path SCRIPTS = Path.of("src/test/mcap").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final int RECORDED_PAIRS = 20;
    private static final int IMAGE_BYTES = 200_001;
    private static final int WRITTEN_MESSAGES = 300;

    @TempDir
    Path directory;

    @Test
    void whatRecordWritesIsReadAndDecodedByTheReference() {
        Path file = directory.resolve("run.mcap");
        record(file.toString());

        JsonNode read = node("read.js", file.toString()).summary();
        assertThat(read.get("profile").asText()).isEqualTo("ros2");
        assertThat(Stream.of("streamed", "indexed", "counted")
                        .map(key -> read.get(key).asInt()))
                .containsOnly(2 * RECORDED_PAIRS);
        assertThat(read.get("chunks").asInt()).isGreaterThan(1);
        JsonNode imu = read.get("topics").get("/imu");
        assertThat(imu.get("type").asText()).isEqualTo("sensor_msgs/msg/Imu");
        assertThat(imu.at("/metadata/topic_type_hash").asText()).startsWith("RIHS01_");
        assertThat(imu.at("/metadata/offered_qos_profiles").asText()).contains("reliability: 1");
        assertThat(imu.at("/last/header/frame_id").asText()).isEqualTo("imu_link");
        assertThat(imu.at("/last/linear_acceleration/z").asDouble()).isEqualTo(RECORDED_PAIRS);
        JsonNode image = read.get("topics").get("/image").get("last");
        assertThat(image.get("height").asInt()).isEqualTo(RECORDED_PAIRS);
        assertThat(image.at("/data/length").asInt()).isEqualTo(IMAGE_BYTES);

        Map<String, Object> bag = new Yaml().load(read.get("rosbag2").asText());
        assertThat(bag)
                .containsEntry("version", 8)
                .containsEntry("message_count", 2 * RECORDED_PAIRS)
                .containsEntry("relative_file_paths", List.of("run.mcap"))
                .containsKeys("storage_identifier", "duration", "starting_time", "topics_with_message_count")
                .containsKeys("compression_format", "compression_mode", "files", "custom_data", "ros_distro");
    }

    @Test
    void compressedSplitAndConvertedBagsAreReadByTheReference() throws IOException {
        Path bag = directory.resolve("run");
        record(bag + " --compression zstd --split-duration 1e-6");
        Map<String, Map<String, List<String>>> metadata =
                new Yaml().load(Files.readString(bag.resolve("metadata.yaml")));
        List<String> names = metadata.get("rosbag2_bagfile_information").get("relative_file_paths");
        assertThat(names).hasSizeGreaterThan(1);
        Path last = bag.resolve(names.getLast());
        assertThat(readWhole(last, Bag.open(last).messageCount()).get("compressions"))
                .map(JsonNode::asText)
                .containsExactly("zstd");

        // The last file as a kill leaves it: no summary, and no metadata.yaml beside it.
        Files.delete(bag.resolve("metadata.yaml"));
        byte[] bytes = Files.readAllBytes(last);
        int summaryStart = (int) new UnsafeBuffer(bytes).getLong(bytes.length - 28, ByteOrder.LITTLE_ENDIAN);
        Files.write(last, Arrays.copyOf(bytes, summaryStart - 13));
        for (String compression : List.of("none", "zstd")) {
            Path merged = directory.resolve(compression + ".mcap");
            Program.run(Commands.gyre("bag convert %s -o %s --compression %s".formatted(bag, merged, compression)));

            JsonNode read = readWhole(merged, 2 * RECORDED_PAIRS);
            assertThat(read.at("/topics/~1imu/last/linear_acceleration/z").asDouble())
                    .isEqualTo(RECORDED_PAIRS);
            assertThat(read.at("/topics/~1image/last/data/length").asInt()).isEqualTo(IMAGE_BYTES);
        }
    }

    @Test
    void whatTheReferenceWritesIsReadInTheOrderOfTime() {
        JsonNode layouts = node("write.js", directory.toString(), Integer.toString(WRITTEN_MESSAGES))
                .summary();

        assertThat(layouts).hasSize(7);
        for (JsonNode layout : layouts) {
            Bag bag = Bag.open(directory.resolve(layout.asText() + ".mcap"));
            assertThat(bag.messageCount()).as("%s", layout).isEqualTo(WRITTEN_MESSAGES);
            try (BagCursor cursor = bag.messages()) {
                for (int i = 0; i < WRITTEN_MESSAGES; i++) {
                    assertThat(cursor.next()).as("%s", layout).isTrue();
                    assertThat(cursor.logTimeNs()).isEqualTo(i);
                    assertThat(cursor.channel().topic()).isEqualTo(i % 2 == 0 ? "/even" : "/odd");
                    DirectBuffer payload = cursor.payload();
                    assertThat(payload.getStringWithoutLengthUtf8(8, payload.getInt(4) - 1))
                            .isEqualTo(("message " + i).repeat(200));
                }
                assertThat(cursor.next()).isFalse();
            }
        }
    }

    @Test
    void humblesRangeIsDecodedByTheStoredSchema() {
        Path file = directory.resolve("range.mcap");
        int domain = ThreadLocalRandom.current().nextInt(20, 100);
        // A stamp, an empty frame_id, the radiation type, and four floats of which the last is 1.5.
        byte[] range = HexFormat.of().parseHex("00010000" + "00".repeat(8) + "01000000" + "00".repeat(16) + "0000c03f");
        try (Program recorder =
                        Program.start(Commands.gyre("record /range --localhost --domain " + domain + " -o " + file));
                var humble = Participant.open(
                        ParticipantOptions.defaults().localhostOnly(true).domain(domain))) {
            var type = new RawType("sensor_msgs::msg::dds_::Range_", false, null);
            var writer = humble.writer(humble.topic("rt/range", type), Qos.reliable());
            assertThat(writer.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(writer.write(new UnsafeBuffer(range))).isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.waitForAcknowledgments(PATIENCE)).isTrue();
            recorder.terminate().awaitSuccess();
        }

        JsonNode decoded = node("read.js", file.toString()).summary().at("/topics/~1range/last");
        assertThat(decoded.get("range").asDouble()).isEqualTo(1.5);
        assertThat(decoded.has("variance")).isFalse();
    }

    /** Publishes from a ROS node here, and records in another process. */
    private static void record(String output) {
        int domain = ThreadLocalRandom.current().nextInt(20, 100);
        RosOptions options = RosOptions.defaults()
                .participant(ParticipantOptions.defaults().localhostOnly(true).domain(domain))
                .environment(Map.of("ROS_DISTRO", "jazzy"));
        try (Program recorder = Program.start(
                        Commands.gyre("record /imu /image --localhost --domain " + domain + " -o " + output));
                Ros ros = Ros.open(options)) {
            var node = ros.node("sensors");
            var imus = node.publisher("imu", Imu.TYPE, Qos.reliable().keepAll());
            var images = node.publisher("image", Image.TYPE, Qos.reliable().keepAll());
            assertThat(List.of(imus, images)).allMatch(writer -> writer.waitForMatch(1, PATIENCE));
            var imu = new Imu();
            imu.header.frameId = "imu_link";
            var image = new Image();
            image.data = new byte[IMAGE_BYTES];
            for (int i = 1; i <= RECORDED_PAIRS; i++) {
                imu.linearAcceleration.z = i;
                image.height = i;
                assertThat(List.of(imus.write(imu), images.write(image))).containsOnly(WriteResult.WRITTEN);
            }
            assertThat(List.of(imus, images)).allMatch(writer -> writer.waitForAcknowledgments(PATIENCE));
            recorder.terminate().awaitSuccess();
        }
    }

    private static JsonNode readWhole(Path file, long messages) {
        JsonNode read = node("read.js", file.toString()).summary();
        assertThat(Stream.of("streamed", "indexed", "counted")
                        .map(key -> read.get(key).asLong()))
                .containsOnly(messages);
        return read;
    }

    private static Program node(String script, String... arguments) {
        return Program.start(
                Stream.concat(Stream.of("node", SCRIPTS.resolve(script).toString()), Stream.of(arguments))
                        .toList());
    }
}
