package dev.gyre.internal.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Qos;
import dev.gyre.fuzz.Target;
import dev.gyre.recorder.BagException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A bag's metadata.yaml, or a file of QoS overrides. An input's first byte chooses which. */
public final class BagYamlTarget implements Target {
    private static final String METADATA = """
            rosbag2_bagfile_information:
              relative_file_paths: [run/run_0.db3.zstd]
              compression_format: zstd
              compression_mode: MESSAGE
              topics_with_message_count:
                - topic_metadata:
                    name: /a
                    type: std_msgs/msg/UInt8
                    serialization_format: cdr
                    offered_qos_profiles: "- {history: 1, depth: 5, durability: 1}"
                  message_count: 3
            """;
    private static final String OVERRIDES = """
            /a:
              history: keep_last
              depth: 3
              reliability: best_effort
              durability: transient_local
              deadline: {sec: 1, nsec: 5}
              liveliness: manual_by_topic
            """;

    private final Path directory;
    private final Path file;

    public BagYamlTarget() throws IOException {
        directory = Files.createTempDirectory("gyre-fuzz");
        file = Files.createFile(directory.resolve("metadata.yaml"));
    }

    @Override
    public List<byte[]> seeds() {
        return List.of(
                Target.input(0, METADATA.getBytes(StandardCharsets.UTF_8)),
                Target.input(1, OVERRIDES.getBytes(StandardCharsets.UTF_8)));
    }

    @Override
    public boolean run(byte[] input) throws IOException {
        if (input.length == 0) {
            return false;
        }
        Files.write(file, Arrays.copyOfRange(input, 1, input.length));
        try {
            if (input[0] == 0) {
                BagDirectory.of(directory).topics().values().forEach(topic -> StoredChannel.of(topic.channel()));
            } else {
                QosOverrides.read(file)
                        .values()
                        .forEach(change ->
                                assertThat(change.apply(Qos.bestEffort())).isNotNull());
            }
            return true;
        } catch (BagException e) {
            assertThat(e.getMessage()).contains(directory.toString());
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
        Files.delete(directory);
    }
}
