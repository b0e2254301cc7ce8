package dev.gyre.internal.recorder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Durability;
import dev.gyre.internal.recorder.mcap.Mcaps;
import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import dev.gyre.internal.testbed.Program;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.BagSelection;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SQLite, and compression by file and by message. */
class BagFormsTest {
    /** As Dashing has them. */
    private static final String TABLES = """
            CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT, serialization_format TEXT);
            CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER, timestamp INTEGER, data BLOB);
            CREATE INDEX timestamp_idx ON messages (timestamp ASC);
            INSERT INTO topics VALUES (1, '/blob', 'test_msgs/msg/Blob', 'cdr'), (2, '/silent', 'std_msgs/msg/Bool', 'cdr');
            """;

    @TempDir
    Path directory;

    private final List<Message> messages = Mcaps.series(40, 3000);

    @Test
    void sqliteIsReadInTheOrderOfTimeWhateverItsPathAndLeavesNoFile() throws Exception {
        Path written = sqlite("a.db3", "PRAGMA journal_mode = WAL;" + TABLES, messages.reversed(), same -> same);
        Path file = Files.move(written, directory.resolve("a b?c=%20#.db3"));

        assertThat(Mcaps.read(file)).isEqualTo(messages);
        Bag bag = Bag.open(file);
        assertThat(bag.messageCounts().values()).containsExactly(40L, 0L);
        assertThat(bag.duration()).isEqualTo(Duration.ofNanos(39));
        assertThat(bag.channels().getFirst().offers()).isEmpty();
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).containsExactly(file);
        }
    }

    @Test
    void laterSchemasGiveQosHashesAndDefinitions() throws Exception {
        Path file = sqlite("a.db3", TABLES + """
                ALTER TABLE topics ADD offered_qos_profiles DEFAULT '[{durability: 1, depth: 3}]';
                ALTER TABLE topics ADD type_description_hash DEFAULT 'RIHS01_ab';
                CREATE TABLE message_definitions(id, topic_type, encoding, encoded_message_definition);
                INSERT INTO message_definitions VALUES (1, 'test_msgs/msg/Blob', 'ros2msg', 'uint8[] data');
                """, messages, same -> same);

        BagChannel channel = Bag.open(file).channels().getFirst();
        assertThat(channel.definition()).isEqualTo("uint8[] data");
        assertThat(channel.qos().durability()).isEqualTo(Durability.TRANSIENT_LOCAL);
        assertThat(channel.qos().userData()).asString().isEqualTo("typehash=RIHS01_ab;");
    }

    @Test
    void theLogThatAKilledRecorderLeftIsRead() throws Exception {
        Path file = sqlite("a.db3", "PRAGMA journal_mode = WAL;" + TABLES, messages, same -> same);
        try (Connection recorder = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = recorder.createStatement()) {
            statement.executeUpdate("INSERT INTO messages SELECT NULL, 1, timestamp + 100, data FROM messages");
            Files.copy(file, directory.resolve("killed.db3"));
            Files.copy(Path.of(file + "-wal"), directory.resolve("killed.db3-wal"));
        }

        assertThat(Mcaps.read(directory.resolve("killed.db3"))).hasSize(80);
        Path link = Files.createSymbolicLink(directory.resolve("latest.db3"), directory.resolve("killed.db3"));
        assertThat(Mcaps.read(link)).hasSize(80);
    }

    @Test
    void sqliteThatIsCutHasOnlyWholeMessagesAndSaysWhere() throws Exception {
        List<Message> large = Mcaps.series(12, 10_000);
        byte[] whole = Files.readAllBytes(sqlite("a.db3", TABLES, large, same -> same));
        int most = 0;
        for (int length = 4 * 4096; length < whole.length; length += 2048) {
            Path cut = Files.write(directory.resolve("cut.db3"), Arrays.copyOf(whole, length));
            List<Message> read = Mcaps.read(cut);

            assertThat(read).isEqualTo(large.subList(0, read.size()));
            assertThat(Bag.open(cut).warnings()).singleElement().asString().contains("at byte " + length);
            most = Math.max(most, read.size());
        }
        assertThat(most).isGreaterThanOrEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "DROP TABLE topics                               | is SQLite, but not a bag",
                "DROP TABLE messages; CREATE VIEW messages AS WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT * FROM r | not a bag",
                "INSERT INTO messages VALUES (5, 9, 1, x'00')    | at row 5: a message is on topic 9",
                "DELETE FROM topics; INSERT INTO messages VALUES (5, 9, 1, x'00') | it has messages and no topic",
                "INSERT INTO messages VALUES (7, 1, 1, x'28b52ffd0000ffff') | at row 7: a message is not valid zstd"
            })
    void foreignOrDamagedSqliteIsNamed(String change, String cause) throws Exception {
        Path file = sqlite("a.db3", TABLES + change, List.of(), same -> same);

        assertThatThrownBy(() -> Mcaps.read(file))
                .isInstanceOf(BagException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void compressedMessagesAreUnpacked() throws Exception {
        assertThat(Mcaps.read(sqlite("a.db3", TABLES, messages, BagFormsTest::zstd)))
                .isEqualTo(messages);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mcap", "db3"})
    void aSplitBagOfCompressedFilesIsReadAndSought(String format) throws Exception {
        for (int i = 0; i < 2; i++) {
            List<Message> half = messages.subList(20 * i, 20 * i + 20);
            String name = "run_%d.%s".formatted(i, format);
            Path file = format.equals("db3")
                    ? sqlite(name, TABLES, half, same -> same)
                    : Mcaps.write(directory.resolve(name), half);
            Files.write(Path.of(file + ".zstd"), zstd(Files.readAllBytes(file)));
            Files.delete(file);
        }

        assertThat(Mcaps.read(directory)).isEqualTo(messages);
        BagSelection middle =
                BagSelection.all().startOffset(Duration.ofNanos(15)).duration(Duration.ofNanos(10));
        List<Message> read = new ArrayList<>();
        try (BagCursor cursor = Bag.open(directory).messages(middle)) {
            while (cursor.next()) {
                read.add(Message.of(cursor.logTimeNs(), cursor.payload()));
            }
        }
        assertThat(read).isEqualTo(messages.subList(15, 25));
    }

    @Test
    void aCompressedFileThatIsCutSaysWhere() throws IOException {
        byte[] whole = zstd(Files.readAllBytes(Mcaps.write(directory.resolve("a.mcap"), messages)));
        Path cut = Files.write(directory.resolve("a.mcap.zstd"), Arrays.copyOf(whole, whole.length - 9));

        assertThatThrownBy(() -> Mcaps.read(cut)).hasMessageContaining("cut short by byte " + (whole.length - 9));
    }

    @Test
    void countsThatTheMetadataHasWrongAreNotBelieved() throws Exception {
        sqlite("a.db3", TABLES, messages, same -> same);
        Files.writeString(directory.resolve("metadata.yaml"), """
                rosbag2_bagfile_information:
                  topics_with_message_count:
                    - {topic_metadata: {name: /blob}, message_count: 7}
                    - {topic_metadata: {name: /silent}, message_count: 0}
                    - {topic_metadata: {name: /unwritten, type: a/msg/B, serialization_format: cdr}, message_count: 0}
                """);

        assertThat(Bag.open(directory).messageCounts().values()).containsExactly(40L, 0L, 0L);
    }

    /** The JVM has only the engine's options. */
    @Test
    void whatExpandsPastTheLimitsIsRefusedInASmallHeap() throws Exception {
        Path message = sqlite("message.db3", TABLES, messages.subList(0, 1), _ -> zstdOfZeros(200));
        Path unsized = sqlite("unsized.db3", TABLES, messages.subList(0, 1), _ -> zstdOfZeros(100_000));
        Path file = Files.write(directory.resolve("file.mcap.zstd"), zstdOfZeros(100_000));
        Path chunk = Mcaps.writeChunk(directory.resolve("chunk.mcap"), "zstd", 200 << 20, zstdOfZeros(200));
        Path liar = Mcaps.writeChunk(directory.resolve("liar.mcap"), "zstd", 1 << 20, zstdOfZeros(200));
        Path temporary = Files.createDirectory(directory.resolve("tmp"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary,
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                ReadEach.class.getName()));
        Stream.of(message, unsized, file, chunk, liar).map(Path::toString).forEach(command::add);

        assertThat(Program.run(command).lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("at row 1, a message expands", "quarter of the JVM's heap"),
                        line -> assertThat(line).contains("at row 1, a message expands"),
                        line -> assertThat(line).contains("expands past the limit"),
                        line -> assertThat(line).contains("at byte 8", "quarter of the JVM's heap"),
                        line -> assertThat(line).contains("at byte 8", "not valid zstd"));
        assertThat(temporary).isEmptyDirectory();
    }

    static final class ReadEach {
        private ReadEach() {}

        public static void main(String[] files) {
            for (String file : files) {
                try (BagCursor cursor = Bag.open(Path.of(file)).messages()) {
                    System.out.println(cursor.next());
                } catch (BagException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    private Path sqlite(String name, String statements, List<Message> rows, UnaryOperator<byte[]> stored)
            throws SQLException {
        Path file = directory.resolve(name);
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate("PRAGMA synchronous = OFF;" + statements);
            for (Message message : rows) {
                try (PreparedStatement insert =
                        database.prepareStatement("INSERT INTO messages VALUES (NULL, 1, ?, ?)")) {
                    insert.setLong(1, message.logTimeNs());
                    insert.setBytes(2, stored.apply(message.payload().byteArray()));
                    insert.executeUpdate();
                }
            }
        }
        return file;
    }

    private static byte[] zstd(byte[] plain) {
        var frame = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(frame)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return frame.toByteArray();
    }

    /** A frame with a window of 128 KiB and no stated size, whose blocks each repeat a zero 128 Ki times. */
    private static byte[] zstdOfZeros(int mebibytes) {
        var frame = new ByteArrayOutputStream();
        frame.writeBytes(new byte[] {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD, 0, 0x38});
        for (int left = mebibytes * 8; left > 0; left--) {
            frame.writeBytes(new byte[] {(byte) (left == 1 ? 3 : 2), 0, 0x10, 0});
        }
        return frame.toByteArray();
    }
}
