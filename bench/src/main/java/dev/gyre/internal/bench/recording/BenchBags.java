package dev.gyre.internal.bench.recording;

import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.McapWriter;
import dev.gyre.internal.recorder.mcap.Schema;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/** Makes the bags that {@link ReadingBenchmark} reads. The large ones have one latched /map, and then /data at 100 Hz. */
final class BenchBags {
    static final int CAMERA_HERTZ = 30;
    static final int FRAME_LENGTH = 1920 * 1080 * 3;

    private static final int MESSAGE_LENGTH = 64 << 10;
    private static final long PERIOD_NS = 10_000_000;
    private static final Schema SCHEMA = new Schema("bench_msgs/msg/Blob", "ros2msg", "uint8[] data");
    private static final String LATCHED = "[{history: 1, depth: 1, durability: 1}]";

    private BenchBags() {}

    static Path mcap(Path file, long bytes) {
        McapWriter writer = McapWriter.create(file, "ros2", false);
        var payload = new UnsafeBuffer(sample(MESSAGE_LENGTH));
        int map = writer.add(new Channel("/map", "cdr", SCHEMA, Map.of("offered_qos_profiles", LATCHED)));
        int data = writer.add(new Channel("/data", "cdr", SCHEMA, Map.of()));
        for (long i = 0; i < bytes / MESSAGE_LENGTH; i++) {
            writer.write(i == 0 ? map : data, i, i * PERIOD_NS, 0, payload);
        }
        writer.finish("bench", Map.of());
        return file;
    }

    /** With rosbag2's tables and metadata.yaml. */
    static Path sqlite(Path directory, long bytes) throws IOException, SQLException {
        long count = bytes / MESSAGE_LENGTH;
        Path file = Files.createDirectory(directory).resolve("bag_0.db3");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate("""
                    PRAGMA journal_mode = OFF;
                    PRAGMA synchronous = OFF;
                    CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format, offered_qos_profiles);
                    CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER, timestamp INTEGER, data BLOB);
                    CREATE INDEX timestamp_idx ON messages (timestamp ASC);
                    INSERT INTO topics VALUES (1, '/map', '%1$s', 'cdr', '%2$s'), (2, '/data', '%1$s', 'cdr', '');
                    """.formatted(SCHEMA.name(), LATCHED));
            database.setAutoCommit(false);
            try (PreparedStatement insert = database.prepareStatement("INSERT INTO messages VALUES (NULL, ?, ?, ?)")) {
                insert.setBytes(3, sample(MESSAGE_LENGTH));
                for (long i = 0; i < count; i++) {
                    insert.setInt(1, i == 0 ? 1 : 2);
                    insert.setLong(2, i * PERIOD_NS);
                    insert.executeUpdate();
                }
            }
            database.commit();
        }
        Files.writeString(directory.resolve("metadata.yaml"), """
                rosbag2_bagfile_information:
                  topics_with_message_count:
                    - {topic_metadata: {name: /map}, message_count: 1}
                    - {topic_metadata: {name: /data}, message_count: %d}
                """.formatted(count - 1));
        return directory;
    }

    /** An MCAP file with a chunk for each frame, which the format's own program compresses. */
    static Path camera(Path file, int frames, String... compressor) throws IOException {
        byte[] frame = sample(FRAME_LENGTH);
        Path plain = Path.of(file + ".plain");
        Path packed = Path.of(file + ".packed");
        List<String> output =
                compressor[0].equals("zstd") ? List.of("-o", packed.toString()) : List.of(packed.toString());
        List<String> command = Stream.of(List.of(compressor), List.of("-q", "-f", plain.toString()), output)
                .flatMap(List::stream)
                .toList();
        try (OutputStream out = Files.newOutputStream(file)) {
            byte[] magic = "\u0089MCAP0\r\n".getBytes(StandardCharsets.ISO_8859_1);
            out.write(magic);
            out.write(record(0x01, "ros2", ""));
            out.write(record(0x03, (short) 1, SCHEMA.name(), SCHEMA.encoding(), SCHEMA.definition()));
            out.write(record(0x04, (short) 1, (short) 1, "/image", "cdr", 0));
            for (int i = 0; i < frames; i++) {
                long timeNs = i * 1_000_000_000L / CAMERA_HERTZ;
                byte[] message = record(0x05, (short) 1, i, timeNs, timeNs, frame);
                Files.write(plain, message);
                Program.run(command);
                byte[] stored = Files.readAllBytes(packed);
                out.write(record(
                        0x06, timeNs, timeNs, (long) message.length, 0, compressor[0], (long) stored.length, stored));
            }
            out.write(record(0x02, 0L, 0L, 0));
            out.write(magic);
        }
        return file;
    }

    /** A slope with noise, whose short matches are the hard case for a decoder. */
    private static byte[] sample(int length) {
        var random = new Random(1);
        ByteBuffer sample = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        sample.putInt(0x100).putInt(length - 2 * Integer.BYTES);
        while (sample.hasRemaining()) {
            sample.put((byte) (sample.position() / 97 + random.nextInt(3)));
        }
        return sample.array();
    }

    private static byte[] record(int opcode, Object... fields) {
        int room = Stream.of(fields)
                        .mapToInt(field -> field instanceof byte[] bytes ? bytes.length : 64)
                        .sum()
                + 64;
        ByteBuffer record = ByteBuffer.allocate(room).order(ByteOrder.LITTLE_ENDIAN);
        record.put((byte) opcode).putLong(0);
        for (Object field : fields) {
            switch (field) {
                case Short number -> record.putShort(number);
                case Integer number -> record.putInt(number);
                case Long number -> record.putLong(number);
                case String text -> record.putInt(text.length()).put(text.getBytes(StandardCharsets.US_ASCII));
                default -> record.put((byte[]) field);
            }
        }
        byte[] bytes = new byte[record.position()];
        record.putLong(1, bytes.length - 1L - Long.BYTES).get(0, bytes);
        return bytes;
    }
}
