package dev.gyre.internal.recorder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Durability;
import dev.gyre.internal.recorder.mcap.Mcaps;
import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BagDirectoryTest {
    @TempDir
    Path directory;

    private final List<Message> messages = Mcaps.series(11, 8);

    @BeforeEach
    void splitTheBag() {
        for (int i = 0; i < messages.size(); i++) {
            Mcaps.write(directory.resolve("run_" + i + ".mcap"), List.of(messages.get(i)));
        }
    }

    @Test
    void whatAKilledRosbag2LeavesIsReadAsNumbered() throws IOException {
        Files.createFile(directory.resolve("run_11.mcap"));
        Files.writeString(directory.resolve("._run_0.mcap"), "macOS's attributes");

        assertThat(Mcaps.read(directory)).isEqualTo(messages);
        Bag bag = Bag.open(directory);
        assertThat(bag.channels()).extracting(BagChannel::topic).containsExactly("/blob");
        assertThat(bag.messageCount()).isEqualTo(11);
        assertThat(bag.duration()).isEqualTo(Duration.ofNanos(10));
    }

    @Test
    void theMetadataListsTheFilesHoweverItWasSaved() throws IOException {
        Files.writeString(
                directory.resolve("metadata.yaml"),
                "\uFEFFrosbag2_bagfile_information:\r\n  relative_file_paths:\r\n    - run/run_2.mcap\r\n    - run_5.mcap\r\n");

        assertThat(Mcaps.read(directory)).containsExactly(messages.get(2), messages.get(5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"- history: 1\\n  depth: 3\\n  reliability: 1\\n  durability: 1\"",
                "[{history: keep_last, depth: 3, reliability: reliable, durability: transient_local}]"
            })
    void theMetadataGivesTheQosInEitherForm(String profiles) throws IOException {
        Files.writeString(directory.resolve("metadata.yaml"), """
                rosbag2_bagfile_information:
                  topics_with_message_count:
                    - topic_metadata: {name: /blob, offered_qos_profiles: %s, type_description_hash: RIHS01_ab}
                """.formatted(profiles));

        assertThat(Bag.open(directory).channels()).singleElement().satisfies(channel -> {
            assertThat(channel.qos().durability()).isEqualTo(Durability.TRANSIENT_LOCAL);
            assertThat(channel.qos().depth()).isEqualTo(3);
            assertThat(channel.qos().userData()).asString().isEqualTo("typehash=RIHS01_ab;");
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{relative_file_paths: [gone.mcap]} | gone.mcap: no such file",
                "{topics_with_message_count: [{topic_metadata: {name: /a, offered_qos_profiles: 3}}]} | in the QoS of /a",
                "{compression_mode: MESSAGE, compression_format: lzma} | compressed with 'lzma', not zstd",
                "{relative_file_paths: [            | metadata.yaml: it is not valid YAML"
            })
    void badMetadataIsNamed(String information, String cause) throws IOException {
        Files.writeString(directory.resolve("metadata.yaml"), "rosbag2_bagfile_information: " + information);

        assertThatThrownBy(() -> Bag.open(directory))
                .isInstanceOf(BagException.class)
                .hasMessageContaining(cause);
    }
}
