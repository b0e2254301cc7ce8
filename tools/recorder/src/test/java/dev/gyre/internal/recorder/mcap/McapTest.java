package dev.gyre.internal.recorder.mcap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.BagSelection;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class McapTest {
    /** After the magic and Gyre's header. */
    private static final int FIRST_CHUNK = 42;

    private static final int THIRD_OF_A_CHUNK = 300_000;

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = directory.resolve("test.mcap");
    }

    @Test
    void messagesComeInTheOrderOfLogTimeWhateverOrderTheyWereWrittenIn() {
        var random = new Random(1);
        List<Message> messages = IntStream.range(0, 600)
                .mapToObj(i -> new Message(random.nextInt(200), i % 256, 5 + random.nextInt(20_000)))
                .toList();

        assertThat(Mcaps.read(Mcaps.write(file, messages)))
                .isEqualTo(messages.stream()
                        .sorted(Comparator.comparingLong(Message::logTimeNs))
                        .toList());
    }

    @Test
    void aMessageMaySpanThreeWindows() {
        var messages =
                List.of(new Message(1, 1, 9), new Message(2, 2, 2 * MappedWindows.WINDOW_LENGTH), new Message(3, 3, 9));

        assertThat(Mcaps.read(Mcaps.write(file, messages))).isEqualTo(messages);
    }

    @Test
    void theIndexOfALongFileWaitsOnDiskAndMessagesMakeNoGarbage() throws IOException {
        int chunks = 2 * ChunkIndexes.BYTES_IN_MEMORY / 83 + 10;
        McapWriter writer = Mcaps.begin(file, Mcaps.channel("/blob"), List.of());
        DirectBuffer payload = new Message(0, 1, 32 << 10).payload();
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        int count = chunks * 24;
        for (int i = 0; i < count; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            writer.write(1, i, i, i, payload);
            allocated += threads.getCurrentThreadAllocatedBytes() > before ? 1 : 0;
        }
        writer.finish("test", Map.of());

        assertThat(allocated)
                .as("writes that allocated: new windows, and the first of each kind")
                .isLessThan(count / 100);
        try (Input input = Input.open(file);
                Stream<Path> files = Files.list(directory)) {
            assertThat(SummaryReader.read(input).orElseThrow().spans)
                    .hasSize(chunks)
                    .isEqualTo(Scan.of(input, true).spans);
            assertThat(files).containsExactly(file);
        }
    }

    @Test
    void aFileThatIsStillBeingWrittenHasEveryMessage() {
        List<Message> messages = Mcaps.series(8, THIRD_OF_A_CHUNK);
        McapWriter writer = Mcaps.begin(file, Mcaps.channel("/blob"), messages);

        assertThat(Bag.open(file).isFinished()).isFalse();
        assertThat(Mcaps.read(file)).isEqualTo(messages);
        writer.finish("test", Map.of());
        assertThat(Bag.open(file).isFinished()).isTrue();
    }

    @Test
    void aKillWithinAMessageOrWhileAChunkIsSealedLosesNoWholeOne() throws IOException {
        List<Message> messages = Mcaps.series(3, 100);
        McapWriter writer = Mcaps.begin(file, Mcaps.channel("/blob"), messages);
        int end = (int) writer.length();
        byte[] open = Arrays.copyOf(Files.readAllBytes(file), end + 1000);
        writer.finish("test", Map.of());
        byte[] sealed = Files.readAllBytes(file);

        byte[] sealing = open.clone();
        System.arraycopy(sealed, FIRST_CHUNK + 1, sealing, FIRST_CHUNK + 1, Format.CHUNK_HEAD_LENGTH - 1);
        assertThat(Mcaps.read(save(sealing))).isEqualTo(messages);

        open[end - 100 - Format.MESSAGE_HEAD_LENGTH] = 0;
        assertThat(Mcaps.read(save(open))).isEqualTo(messages.subList(0, 2));

        open[end + 500] = 1;
        assertThatThrownBy(() -> Mcaps.read(save(open)))
                .hasMessageContaining("at byte " + (end - 100 - Format.MESSAGE_HEAD_LENGTH));
    }

    @Test
    void aFileCutAnywhereHasItsWholeMessages() throws IOException {
        List<Message> messages = Mcaps.series(3, 20);
        McapWriter writer = Mcaps.begin(file, Mcaps.channel("/blob"), messages);
        long end = writer.length();
        writer.finish("test", Map.of());
        byte[] whole = Files.readAllBytes(file);

        for (int length = Format.MAGIC_LENGTH; length < whole.length; length++) {
            int missing = (int) Math.ceilDiv(Math.max(end - length, 0), Format.MESSAGE_HEAD_LENGTH + 20);
            assertThat(Mcaps.read(save(Arrays.copyOf(whole, length))))
                    .as("%d bytes", length)
                    .isEqualTo(messages.subList(0, Math.max(3 - missing, 0)));
        }
    }

    @Test
    void noChangedByteGivesWrongMessagesOrAnUnexplainedError() throws IOException {
        List<Message> messages = Mcaps.series(3, 20);
        byte[] whole = Files.readAllBytes(Mcaps.write(file, messages));

        int refused = 0;
        for (int i = Format.MAGIC_LENGTH; i < whole.length; i++) {
            byte[] changed = whole.clone();
            changed[i] ^= (byte) 0xA5;
            try {
                assertThat(Mcaps.read(save(changed))).as("byte %d", i).isEqualTo(messages);
            } catch (BagException e) {
                assertThat(e).hasMessageMatching(".*changed.mcap is damaged at byte \\d+: .+");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(whole.length / 2);
    }

    @Test
    void whatPrecedesDamageIsReadFirst() throws IOException {
        List<Message> messages = Mcaps.series(9, THIRD_OF_A_CHUNK);
        byte[] bytes = Files.readAllBytes(Mcaps.write(file, messages));
        long second = Contents.read(file).spans.get(1).offset();
        bytes[(int) second + 1000] ^= 1;

        for (byte[] damaged : List.of(bytes, Arrays.copyOf(bytes, bytes.length - 1))) {
            List<Message> read = new ArrayList<>();
            assertThatThrownBy(() -> Mcaps.readInto(read, save(damaged)))
                    .hasMessageEndingWith("damaged at byte " + second + ": a chunk does not match its checksum");
            assertThat(read).isEqualTo(messages.subList(0, 3));
        }
    }

    @Test
    void aSelectionReadsOnlyItsChunks() throws IOException {
        List<Message> messages = Mcaps.series(9, THIRD_OF_A_CHUNK);
        byte[] bytes = Files.readAllBytes(Mcaps.write(file, messages));
        List<Span> spans = Contents.read(file).spans;
        bytes[(int) spans.getFirst().offset() + 1000] ^= 1;
        bytes[(int) spans.getLast().offset() + 1000] ^= 1;

        BagSelection middle =
                BagSelection.all().startOffset(Duration.ofNanos(4)).duration(Duration.ofNanos(1));
        try (BagCursor cursor = Bag.open(save(bytes)).messages(middle)) {
            assertThat(cursor.next()).isTrue();
            assertThat(Message.of(cursor.logTimeNs(), cursor.payload())).isEqualTo(messages.get(4));
            assertThat(cursor.next()).isFalse();
        }
    }

    /** rosbag2's statistics leave out a channel that has no message. */
    @Test
    void aSilentTopicDoesNotCostTheIndex() throws IOException {
        McapWriter writer = Mcaps.begin(file, Mcaps.channel("/blob"), Mcaps.series(3, 20));
        writer.add(Mcaps.channel("/silent"));
        writer.finish("test", Map.of());
        var bytes = new UnsafeBuffer(Files.readAllBytes(file));
        int footer = bytes.capacity() - Format.MAGIC_LENGTH - Format.FOOTER_LENGTH;
        int record = (int) bytes.getLong(footer + Format.PREFIX_LENGTH, Format.ORDER);
        while (bytes.getByte(record) != Format.STATISTICS) {
            record += Format.PREFIX_LENGTH + bytes.getInt(record + 1, Format.ORDER);
        }
        bytes.putInt(record + Format.PREFIX_LENGTH + Long.BYTES + Short.BYTES, 1, Format.ORDER);
        bytes.putInt(footer + Format.FOOTER_LENGTH - Integer.BYTES, 0);
        // A walk through the file would stop at this.
        bytes.putByte(FIRST_CHUNK, (byte) 0);

        assertThat(Bag.open(save(bytes.byteArray())).messageCounts().values()).containsExactly(3L, 0L);
    }

    @Test
    void aDamagedSummaryCostsNoMessage() throws IOException {
        List<Message> messages = Mcaps.series(3, 20);
        byte[] bytes = Files.readAllBytes(Mcaps.write(file, messages));
        bytes[bytes.length - 100] ^= 1;

        List<Message> read = new ArrayList<>();
        assertThatThrownBy(() -> Mcaps.readInto(read, save(bytes)))
                .hasMessageEndingWith("the summary does not match its checksum");
        assertThat(read).isEqualTo(messages);
    }

    /** The fields are the record's length, the uncompressed size, and the lengths of the compression and the records. */
    @ParameterizedTest
    @ValueSource(ints = {1, 25, 37, 41})
    void absurdLengthsTakeNoMemory(int field) throws IOException {
        byte[] bytes = Files.readAllBytes(Mcaps.write(file, Mcaps.series(3, 20)));
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (long length : new long[] {-1, Long.MAX_VALUE, Integer.MAX_VALUE, 200 << 20}) {
            new UnsafeBuffer(bytes).putLong(FIRST_CHUNK + field, length, Format.ORDER);
            Path changed = save(bytes);
            long before = threads.getCurrentThreadAllocatedBytes();

            assertThatThrownBy(() -> Mcaps.read(changed))
                    .isInstanceOf(BagException.class)
                    .hasMessageContaining("damaged at byte " + FIRST_CHUNK);
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(50 << 20);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "zstd, 0, does not hold the 209715200 bytes",
        "zstd, 9, is not valid zstd",
        "lz4, 0, is not valid lz4",
        "brotli, 0, 'compression is ''brotli'''"
    })
    void aBadCompressedChunkIsNamed(String compression, int cut, String cause) throws IOException {
        var frame = new ByteArrayOutputStream();
        try (var zstd = new ZstdOutputStream(frame)) {
            zstd.write(new byte[1000]);
        }
        byte[] stored = Arrays.copyOf(frame.toByteArray(), frame.size() - cut);
        Mcaps.writeChunk(file, compression, 200 << 20, stored);

        assertThatThrownBy(() -> Bag.open(file))
                .hasMessageContaining("damaged at byte 8")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "'', it is empty",
        "some text that is not a bag, lacks the magic",
        "SQLite format 3, cut short within its header",
        "#ROSBAG V2.0, a ROS 1 bag"
    })
    void whatIsNotMcapIsNamed(String text, String cause) throws IOException {
        Files.writeString(file, text);

        assertThatThrownBy(() -> Bag.open(file))
                .isInstanceOf(BagException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aFileIsReplacedOnlyOnRequestAndThroughItsLink() throws IOException {
        Files.writeString(file, "precious");
        Path link = Files.createSymbolicLink(directory.resolve("latest.mcap"), file);

        assertThatThrownBy(() -> McapWriter.create(link, "", false)).hasMessageEndingWith("it exists already");
        assertThat(file).hasContent("precious");
        McapWriter.create(link, "", true).finish("test", Map.of());
        assertThat(link).isSymbolicLink();
        assertThat(Bag.open(file).messageCount()).isZero();
    }

    @Test
    void anInterruptDoesNotSpoilTheFile() {
        List<Message> messages = Mcaps.series(3, MappedWindows.WINDOW_LENGTH / 2);
        Thread.currentThread().interrupt();
        try {
            assertThat(Mcaps.read(Mcaps.write(file, messages))).isEqualTo(messages);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(directory.resolve("changed.mcap"), bytes);
    }
}
