package dev.gyre.internal.recorder.mcap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.fuzz.Target;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.BagSelection;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;

/** Recordings in MCAP and SQLite, compressed in each way, with the QoS that their channels carry as YAML. An input is a file. */
public final class McapTarget implements Target {
    private static final Schema SCHEMA = new Schema("std_msgs/msg/UInt8", "ros2msg", "uint8 data");
    private static final byte[] PAYLOAD = {0, 1, 0, 0, 7};
    private static final List<String> PROFILES = List.of(
            """
            - history: 1
              depth: 5
              reliability: 1
              durability: 1
              deadline: {sec: 1, nsec: 5}
              lifespan: {sec: 9223372036, nsec: 854775807}
              liveliness: 3
              liveliness_lease_duration: {sec: 2147483647, nsec: 4294967295}
            """, "[{history: keep_all, reliability: best_effort, durability: volatile, liveliness: automatic}]");

    private final Path file;

    public McapTarget() throws IOException {
        file = Files.createTempFile("gyre-fuzz", ".mcap");
    }

    @Override
    public List<byte[]> seeds() throws IOException, SQLException {
        McapWriter writer = McapWriter.create(file, "ros2", true);
        for (String profiles : PROFILES) {
            int id = writer.add(new Channel("/byte", "cdr", SCHEMA, Map.of("offered_qos_profiles", profiles)));
            writer.write(id, 1, 1000 - id, 0, new UnsafeBuffer(PAYLOAD));
        }
        writer.finish("seed", Map.of("key", "value"));
        List<byte[]> seeds = new ArrayList<>(List.of(Files.readAllBytes(file)));

        // With no checksum, so that a change gets further than that.
        byte[] magic = Arrays.copyOf(seeds.getFirst(), Long.BYTES);
        byte[] header =
                bytes(new RecordBuilder().begin(Format.HEADER).string("ros2").string(""));
        for (String profiles : PROFILES) {
            byte[] records = records(profiles);
            seeds.add(join(magic, header, records));
            for (String compression : List.of("", "zstd", "lz4")) {
                seeds.add(join(magic, header, chunk(records, compression)));
            }
        }
        seeds.add(sqlite());
        seeds.add(compressed(seeds.getFirst(), "zstd"));
        seeds.add(join(
                magic,
                header,
                records(PROFILES.getFirst()),
                bytes(
                        new RecordBuilder()
                                .begin(Format.MESSAGE)
                                .u16(1)
                                .u32(3)
                                .u64(7)
                                .u64(6),
                        compressed(PAYLOAD, "zstd"))));
        return seeds;
    }

    @Override
    public boolean run(byte[] input) throws IOException {
        Files.write(file, input);
        try {
            Bag bag = Bag.open(file);
            assertThat(bag.duration().isNegative()).isFalse();
            bag.channels().forEach(channel -> assertThat(channel.qos()).isNotNull());
            long count = 0;
            try (BagCursor cursor = bag.messages()) {
                for (; cursor.next(); count++) {
                    assertThat(bag.channels()).contains(cursor.channel());
                    cursor.payload().getBytes(0, new byte[cursor.payload().capacity()]);
                }
            }
            assertThat(count).isEqualTo(bag.messageCount());
            assertThat(bag.messageCounts()).hasSameSizeAs(bag.channels());
            try (BagCursor cursor =
                    bag.messages(BagSelection.all().startOffset(bag.duration().dividedBy(2)))) {
                while (cursor.next()) {
                    assertThat(count--).isPositive();
                }
            }
            return true;
        } catch (BagException e) {
            assertThat(e.getMessage()).contains(file.toString());
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
    }

    private static byte[] records(String profiles) {
        var record = new RecordBuilder();
        return join(
                bytes(record.begin(Format.SCHEMA)
                        .u16(1)
                        .string(SCHEMA.name())
                        .string("ros2msg")
                        .string("uint8 data")),
                bytes(record.begin(Format.CHANNEL)
                        .u16(1)
                        .u16(1)
                        .string("/byte")
                        .string("cdr")
                        .map(Map.of("offered_qos_profiles", profiles))),
                bytes(record.begin(Format.MESSAGE).u16(1).u32(1).u64(9).u64(8), PAYLOAD),
                bytes(record.begin(Format.MESSAGE).u16(1).u32(2).u64(5).u64(4), PAYLOAD));
    }

    private byte[] sqlite() throws IOException, SQLException {
        Files.delete(file);
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate("""
                    PRAGMA page_size = 512;
                    CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format, offered_qos_profiles);
                    CREATE TABLE message_definitions(topic_type, encoding, encoded_message_definition);
                    CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id, timestamp, data);
                    CREATE INDEX timestamp_idx ON messages (timestamp);
                    INSERT INTO topics VALUES (1, '/byte', 'a/msg/B', 'cdr', '[{depth: 1}]');
                    INSERT INTO message_definitions VALUES ('a/msg/B', 'ros2msg', 'uint8 data');
                    INSERT INTO messages VALUES (1, 1, 9, x'0001000007'), (2, 1, 5, zeroblob(600));
                    """);
        }
        return Files.readAllBytes(file);
    }

    private static byte[] compressed(byte[] records, String compression) throws IOException {
        var stored = new ByteArrayOutputStream();
        try (OutputStream out = switch (compression) {
            case "zstd" -> new ZstdOutputStream(stored);
            case "lz4" -> new FramedLZ4CompressorOutputStream(stored);
            default -> stored;
        }) {
            out.write(records);
        }
        return stored.toByteArray();
    }

    private static byte[] chunk(byte[] records, String compression) throws IOException {
        byte[] stored = compressed(records, compression);
        var chunk = new RecordBuilder()
                .begin(Format.CHUNK)
                .u64(5)
                .u64(9)
                .u64(records.length)
                .u32(0);
        return bytes(chunk.string(compression).u64(stored.length), stored);
    }

    private static byte[] bytes(RecordBuilder record, byte... following) {
        DirectBuffer buffer = record.end(following.length);
        byte[] bytes = new byte[record.length()];
        buffer.getBytes(0, bytes);
        return join(bytes, following);
    }

    private static byte[] join(byte[]... parts) {
        var joined = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(joined::writeBytes);
        return joined.toByteArray();
    }
}
