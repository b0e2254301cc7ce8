package dev.gyre.internal.recorder.mcap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagCursor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Makes and reads the files of tests. */
public final class Mcaps {
    public static final Schema SCHEMA = new Schema("test_msgs/msg/Blob", "ros2msg", "uint8[] data");

    /** A message, whose payload is given by its first byte after the encapsulation header and by its length. */
    public record Message(long logTimeNs, int fill, int length) {
        public DirectBuffer payload() {
            byte[] bytes = new byte[length];
            Arrays.fill(bytes, 4, length, (byte) fill);
            bytes[1] = 1;
            return new UnsafeBuffer(bytes);
        }

        public static Message of(long logTimeNs, DirectBuffer payload) {
            var message = new Message(logTimeNs, Byte.toUnsignedInt(payload.getByte(4)), payload.capacity());
            assertThat(payload.compareTo(message.payload()))
                    .as("%s is whole", message)
                    .isZero();
            return message;
        }
    }

    private Mcaps() {}

    public static Channel channel(String topic) {
        return new Channel(topic, "cdr", SCHEMA, Map.of());
    }

    public static List<Message> series(int count, int length) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Message(1000 + i, i % 255 + 1, length))
                .toList();
    }

    public static Path write(Path file, List<Message> messages) {
        return write(file, channel("/blob"), messages);
    }

    public static Path write(Path file, Channel channel, List<Message> messages) {
        begin(file, channel, messages).finish("test", Map.of());
        return file;
    }

    public static McapWriter begin(Path file, Channel channel, List<Message> messages) {
        McapWriter writer = McapWriter.create(file, "ros2", false);
        int id = writer.add(channel);
        messages.forEach(message -> writer.write(id, 0, message.logTimeNs, 0, message.payload()));
        return writer;
    }

    /** A file of one chunk, which says that it holds so many bytes. */
    public static Path writeChunk(Path file, String compression, long size, byte[] stored) throws IOException {
        try (var output = new Output(file)) {
            output.reserve(1000L + stored.length);
            output.appendMagic();
            var chunk = new RecordBuilder()
                    .begin(Format.CHUNK)
                    .u64(0)
                    .u64(0)
                    .u64(size)
                    .u32(0);
            output.append(chunk.string(compression).u64(stored.length), new UnsafeBuffer(stored));
        }
        return file;
    }

    /** An unfinished file with an attachment, the metadata records "robot" and "rosbag2", and no index of them. */
    public static Path writeAuxiliary(Path file) throws IOException {
        try (var output = new Output(file)) {
            output.reserve(1000);
            output.appendMagic();
            var record = new RecordBuilder().begin(Format.ATTACHMENT).u64(7).u64(5);
            record.string("camera.yaml").string("text/yaml");
            output.append(record.u64(Long.BYTES).u64(42).u32(0));
            output.append(record.begin(Format.METADATA).string("robot").map(Map.of("serial", "17")));
            output.append(record.begin(Format.METADATA).string("rosbag2").map(Map.of("old", "")));
        }
        return file;
    }

    /** Describes each attachment and metadata record that the summary leads to, and its counts of them. */
    public static List<String> indexedAuxiliary(Path file) {
        List<String> found = new ArrayList<>();
        try (Input input = Input.open(file)) {
            long footer = input.length() - Format.MAGIC_LENGTH - Format.FOOTER_LENGTH;
            long start = input.u64(footer + Format.PREFIX_LENGTH);
            for (Records entry = input.records(start, footer - start, new ExpandableArrayBuffer()); entry.next(); ) {
                if (entry.opcode() == Format.STATISTICS) {
                    entry.take(Long.BYTES + Short.BYTES + Integer.BYTES);
                    found.add("counts " + entry.u32() + " " + entry.u32());
                } else if (entry.opcode() == Format.ATTACHMENT_INDEX || entry.opcode() == Format.METADATA_INDEX) {
                    Records record = input.record(entry.u64(), new ExpandableArrayBuffer());
                    assertThat(entry.u64()).isEqualTo(record.limit());
                    found.add(describe(entry, record));
                }
            }
        }
        return found;
    }

    private static String describe(Records index, Records record) {
        if (index.opcode() == Format.METADATA_INDEX) {
            assertThat(record.string()).isEqualTo(index.string());
            return record.map().keySet().toString();
        }
        List<Object> indexed = List.of(index.u64(), index.u64(), index.u64(), index.string(), index.string());
        List<Object> stored = List.of(record.u64(), record.u64(), record.string(), record.string(), record.u64());
        return indexed + " " + stored + " " + record.u64();
    }

    public static List<Message> read(Path bag) {
        List<Message> messages = new ArrayList<>();
        readInto(messages, bag);
        return messages;
    }

    public static void readInto(List<Message> messages, Path bag) {
        try (BagCursor cursor = Bag.open(bag).messages()) {
            while (cursor.next()) {
                messages.add(Message.of(cursor.logTimeNs(), cursor.payload()));
            }
        }
    }
}
