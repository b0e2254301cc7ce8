package dev.gyre.recorder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Durability;
import dev.gyre.Qos;
import dev.gyre.internal.recorder.mcap.Mcaps;
import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;

class BagWriterTest {
    private static final BagWriterOptions PLAIN = BagWriterOptions.defaults().syncInterval(Qos.INFINITE);
    private static final BagWriterOptions ZSTD = PLAIN.compression(Compression.ZSTD);

    @TempDir
    Path directory;

    private Path bag;
    private BagChannel blobs;

    @BeforeEach
    void findAChannel() {
        bag = directory.resolve("run");
        blobs = Bag.open(Mcaps.write(directory.resolve("source.mcap"), List.of()))
                .channels()
                .getFirst();
    }

    @Test
    void aProgramsOwnMessagesComeBackWithTheirDefinitionAndQos() {
        var imu = new Imu();
        imu.angularVelocity.z = 2.5;
        try (var writer = BagWriter.create(bag, ZSTD)) {
            writer.topic("/imu", Imu.TYPE, Qos.reliable().transientLocal().keepLast(3))
                    .write(7, imu);
        }

        try (BagCursor cursor = Bag.open(bag).messages()) {
            assertThat(cursor.next()).isTrue();
            assertThat(cursor.logTimeNs()).isEqualTo(7);
            assertThat(cursor.channel().topic()).isEqualTo("/imu");
            assertThat(cursor.channel().type()).isEqualTo("sensor_msgs/msg/Imu");
            assertThat(cursor.channel().definition()).contains("angular_velocity", "MSG: std_msgs/Header");
            assertThat(cursor.channel().qos().durability()).isEqualTo(Durability.TRANSIENT_LOCAL);
            assertThat(cursor.channel().qos().depth()).isEqualTo(3);
            var decoder = Imu.TYPE.newDecoder();
            assertThat(decoder.bind(cursor.payload(), 0, cursor.payload().capacity()))
                    .isTrue();
            assertThat(decoder.view().angularVelocity().z()).isEqualTo(2.5);
        }
    }

    @Test
    void compressedChunksHoldEveryMessageInLessRoom() throws IOException {
        List<Message> messages = List.of(new Message(1, 1, 9), new Message(2, 2, 7 << 20), new Message(3, 3, 500_000));
        write(ZSTD, messages).close();

        assertThat(Mcaps.read(bag)).isEqualTo(messages);
        assertThat(Files.size(bag)).isLessThan(20_000);
    }

    @ParameterizedTest
    @EnumSource(Compression.class)
    void aFileThatIsNeverFinishedHasWhatWasSynced(Compression compression) {
        List<Message> messages = Mcaps.series(5, 100);
        try (BagWriter writer = write(PLAIN.compression(compression), messages)) {
            writer.sync();

            assertThat(Bag.open(bag).isFinished()).isFalse();
            assertThat(Mcaps.read(bag)).isEqualTo(messages);
        }
    }

    @Test
    void aWriteAfterTheIntervalPutsTheEarlierOnesInTheFile() {
        List<Message> messages = Mcaps.series(5, 100);
        try (var _ = write(ZSTD.syncInterval(Duration.ofNanos(1)), messages)) {
            assertThat(Mcaps.read(bag)).isEqualTo(messages.subList(0, 4));
        }
    }

    @Test
    void aSplitBagHasRosbag2sLayoutAndEachFileStandsAlone() throws IOException {
        List<Message> messages = Mcaps.series(23, 1000);
        try (BagWriter writer = write(PLAIN.splitSize(2000), messages)) {
            assertThat(bag.resolve("metadata.yaml")).doesNotExist();
            assertThat(Mcaps.read(bag)).as("as a kill would leave it").isEqualTo(messages);
            assertThat(writer.files()).hasSize(12).endsWith(bag.resolve("run_11.mcap"));
        }

        assertThat(Mcaps.read(bag)).isEqualTo(messages);
        assertThat(Bag.open(bag).channels()).hasSize(1);
        assertThat(Mcaps.read(bag.resolve("run_1.mcap"))).isEqualTo(messages.subList(2, 4));
        Map<String, Map<String, Object>> metadata = new Yaml().load(Files.readString(bag.resolve("metadata.yaml")));
        assertThat(metadata.get("rosbag2_bagfile_information"))
                .containsEntry("message_count", 23)
                .containsEntry("duration", Map.of("nanoseconds", 22))
                .containsEntry("custom_data", Map.of("gyre_format", "2"));
    }

    @Test
    void aSplitByTimeGoesByLogTime() {
        BagWriter writer = write(ZSTD.splitDuration(Duration.ofNanos(4)), Mcaps.series(10, 8));
        writer.close();

        assertThat(writer.files()).map(file -> Bag.open(file).messageCount()).containsExactly(4L, 4L, 2L);
    }

    @Test
    void aDirectorysChannelsKeepTheirOwnQos() {
        try (var writer = BagWriter.create(bag, PLAIN.directory(true))) {
            writer.topic("/imu", Imu.TYPE, Qos.bestEffort()).write(1, new Imu());
            writer.topic("/imu", Imu.TYPE, Qos.reliable().transientLocal()).write(2, new Imu());
        }

        assertThat(Bag.open(bag).channels())
                .map(channel -> channel.qos().durability())
                .containsExactly(Durability.VOLATILE, Durability.TRANSIENT_LOCAL);
    }

    @Test
    void aLastFileThatAKillLeftAsZerosIsPassedOver() throws IOException {
        List<Message> messages = Mcaps.series(2, 8);
        write(PLAIN.directory(true), messages).close();
        Files.delete(bag.resolve("metadata.yaml"));
        Files.write(bag.resolve("run_1.mcap"), new byte[4096]);

        assertThat(Mcaps.read(bag)).isEqualTo(messages);
    }

    @Test
    void aDirectoryIsReplacedOnlyOnRequestAndIfItIsNothingButABag() throws IOException {
        List<Message> messages = Mcaps.series(3, 1000);
        BagWriterOptions split = PLAIN.splitSize(1);
        write(split, messages).close();
        assertThatThrownBy(() -> BagWriter.create(bag, split)).hasMessageEndingWith("it exists already");
        Path notes = Files.writeString(bag.resolve("notes.txt"), "precious");
        assertThatThrownBy(() -> BagWriter.create(bag, split.overwrite(true))).hasMessageContaining("notes.txt");
        assertThat(Mcaps.read(bag)).isEqualTo(messages);

        Files.delete(notes);
        write(split.overwrite(true), messages.subList(0, 1)).close();
        assertThat(bag.toFile().list()).containsExactlyInAnyOrder("metadata.yaml", "run_0.mcap");
    }

    @Test
    void anInterruptDoesNotSpoilTheBag() {
        List<Message> messages = Mcaps.series(3, 1000);
        Thread.currentThread().interrupt();
        try {
            write(PLAIN.splitSize(1).syncInterval(Duration.ofNanos(1)), messages)
                    .close();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(Mcaps.read(bag)).isEqualTo(messages);
    }

    private BagWriter write(BagWriterOptions options, List<Message> messages) {
        BagWriter writer = BagWriter.create(bag, options);
        messages.forEach(message -> writer.write(blobs, 0, message.logTimeNs(), 0, message.payload()));
        return writer;
    }
}
