package dev.gyre.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DestinationOrder;
import dev.gyre.Guid;
import dev.gyre.Ownership;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.recorder.Tally;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.McapWriter;
import dev.gyre.internal.recorder.mcap.Mcaps;
import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records and plays within one participant. */
class RecorderTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration SLICE = Duration.ofMillis(10);
    private static final RawType STRING = new RawType("std_msgs::msg::dds_::String_", false, null);
    private static final RawType BLOB = new RawType("test_msgs::msg::dds_::Blob_", false, null);

    private final Participant participant = Participant.open(ParticipantOptions.defaults()
            .localhostOnly(true)
            .domain(ThreadLocalRandom.current().nextInt(20, 100)));

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = directory.resolve("test.mcap");
    }

    @AfterEach
    void leave() {
        participant.close();
    }

    @Test
    void earlyAndLatePublishersOfAnyQosAreRecordedOnce() {
        var latched = writer("rt/chatter", STRING, Qos.reliable().transientLocal());
        assertThat(latched.write(payload(1))).isEqualTo(WriteResult.WRITTEN);
        assertThat(writer("rt/other", STRING, Qos.reliable().transientLocal()).write(payload(9)))
                .isEqualTo(WriteResult.WRITTEN);

        try (Recorder recorder = Recorder.open(participant, file, RecordOptions.topics("rt/chatter"))) {
            recordUntil(recorder, () -> recorded(recorder) == 1);
            var late = writer("rt/chatter", STRING, Qos.bestEffort());
            recordUntil(recorder, () -> late.waitForMatch(1, Duration.ZERO));
            assertThat(late.write(payload(2))).isEqualTo(WriteResult.WRITTEN);
            recordUntil(recorder, () -> recorded(recorder) == 2);
            assertThat(latched.write(payload(3))).isEqualTo(WriteResult.WRITTEN);
            recordUntil(recorder, () -> recorded(recorder) == 3);
            assertThat(recorder.tallies()).containsExactly(new Tally("/chatter", 3, 0));
        }

        assertThat(Mcaps.read(file)).extracting(Message::fill).containsExactly(1, 2, 3);
        assertThat(Bag.open(file).channels())
                .allSatisfy(channel -> {
                    assertThat(channel.type()).isEqualTo("std_msgs/msg/String");
                    assertThat(channel.definition()).contains("string data");
                })
                .map(channel ->
                        channel.qos().reliability() + " " + channel.qos().durability())
                .containsExactly("RELIABLE TRANSIENT_LOCAL", "BEST_EFFORT VOLATILE");
    }

    @Test
    void closingWritesWhatHasArrived() {
        var writer = writer("rt/chatter", STRING, Qos.reliable().keepAll());
        try (Recorder recorder = Recorder.open(participant, file, RecordOptions.allTopics())) {
            recordUntil(recorder, () -> writer.waitForMatch(1, Duration.ZERO));
            IntStream.range(0, 200)
                    .forEach(i -> assertThat(writer.write(payload(i))).isEqualTo(WriteResult.WRITTEN));
            assertThat(writer.waitForAcknowledgments(PATIENCE)).isTrue();
        }

        assertThat(Mcaps.read(file))
                .extracting(Message::fill)
                .isEqualTo(IntStream.range(0, 200).boxed().toList());
    }

    @Test
    void aSampleForAnotherAudienceIsNotLost() {
        var writer = writer("rt/chatter", STRING, Qos.reliable().keepAll());
        try (Recorder recorder = Recorder.open(participant, file, RecordOptions.allTopics())) {
            recordUntil(recorder, () -> writer.waitForMatch(1, Duration.ZERO));
            assertThat(writer.write(payload(1))).isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.write(payload(2), new WriteOptions().audience(Set.of(writer.guid()))))
                    .isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.write(payload(3))).isEqualTo(WriteResult.WRITTEN);
            recordUntil(recorder, () -> recorded(recorder) == 2);

            assertThat(recorder.tallies()).containsExactly(new Tally("/chatter", 2, 0));
        }
    }

    @Test
    void anotherVersionsDefinitionIsNotStored() {
        String announced = "typehash=RIHS01_" + "1".repeat(64) + ";";
        writer("rt/chatter", STRING, Qos.reliable().userData(announced.getBytes(StandardCharsets.UTF_8)));
        try (Recorder recorder = Recorder.open(participant, file, RecordOptions.allTopics())) {
            recordUntil(recorder, () -> !recorder.tallies().isEmpty());
        }

        BagChannel channel = Bag.open(file).channels().getFirst();
        assertThat(channel.definition()).isEmpty();
        assertThat(channel.qos().userData()).asString().isEqualTo(announced);
    }

    @Test
    void eachPublishersMessagesAreStoredUnderItsOwnDefinition() {
        KnownType later = TypeCatalog.of(List.of()).find("sensor_msgs/Range").orElseThrow();
        var topic = participant.topic("rt/range", later.type());
        Qos latched = Qos.reliable().transientLocal();
        Function<String, Qos> hashed =
                hash -> latched.userData(("typehash=" + hash + ";").getBytes(StandardCharsets.UTF_8));
        assertThat(List.of(
                        participant
                                .writer(topic, hashed.apply(later.hash().orElseThrow()))
                                .write(Map.of()),
                        participant
                                .writer(topic, hashed.apply("RIHS01_" + "1".repeat(64)))
                                .write(Map.of()),
                        // A stamp, an empty frame_id, the radiation type and four floats.
                        writer("rt/range", RawType.of(later.type()), latched)
                                .write(new UnsafeBuffer(HexFormat.of()
                                        .parseHex("00010000" + "00".repeat(8) + "01000000" + "00".repeat(20))))))
                .containsOnly(WriteResult.WRITTEN);
        try (Recorder recorder = Recorder.open(participant, file, RecordOptions.allTopics())) {
            recordUntil(recorder, () -> recorded(recorder) == 3);
        }

        List<String> stored = new ArrayList<>();
        try (BagCursor cursor = Bag.open(file).messages()) {
            while (cursor.next()) {
                String own = cursor.channel().definition().split("=====", -1)[0].strip();
                stored.add(cursor.payload().capacity() + " " + own.substring(own.lastIndexOf(' ') + 1));
            }
        }
        assertThat(stored).containsExactlyInAnyOrder("40 variance", "40 ", "36 range");
    }

    @Test
    void whatAPublisherAbandonsWhenItLeavesIsCounted() {
        int written = 70_000;
        var writer = writer("rt/chatter", STRING, Qos.reliable().keepLast(10));
        Recorder recorder = Recorder.open(participant, file, RecordOptions.allTopics());
        try (recorder) {
            recordUntil(recorder, () -> writer.waitForMatch(1, Duration.ZERO));
            IntStream.range(0, written)
                    .forEach(i -> assertThat(writer.write(payload(i))).isEqualTo(WriteResult.WRITTEN));
            writer.close();
        }

        TopicTally tally = recorder.tallies().getFirst();
        assertThat(tally.lost()).isPositive().isEqualTo(written - tally.messages());
        assertThat(Bag.open(file).messageCount()).isEqualTo(tally.messages());
    }

    @Test
    void aLateSubscriberGetsWhatEachDurablePublisherHeld() {
        Qos latched = Qos.reliable().transientLocal();
        try (Recorder recorder = Recorder.open(participant, file, RecordOptions.allTopics())) {
            List<DataWriter<DirectBuffer, ?>> writers = new ArrayList<>();
            for (int i = 1; i <= 14; i++) {
                writers.add(writer("rt/chatter", STRING, latched));
                record(recorder, writers.getLast(), i);
            }
            IntStream.rangeClosed(20, 40).forEach(i -> record(recorder, writers.getFirst(), i));
            Guid restarted = writers.getLast().guid();
            writers.getLast().close();
            recordUntil(
                    recorder,
                    () -> participant.discovered(BuiltinTopic.PUBLICATION).stream()
                            .noneMatch(publisher -> publisher.guid().equals(restarted)));
            writers.add(writer("rt/chatter", STRING, latched));
            record(recorder, writers.getLast(), 50);
            writers.forEach(DataWriter::close);
        }

        assertThat(heldAfterPlaying(file, "rt/chatter", STRING))
                .containsExactlyInAnyOrder(40, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 50);
    }

    @ParameterizedTest
    @CsvSource({"/blob, 1, 1", "/blob, 2, 14", "/tf_static, 1, 14"})
    void aChannelOfRosbag2HoldsWhatItsPublishersMayHaveHeld(String topic, int profiles, int held) throws IOException {
        String offers = "- {history: 1, depth: 1, reliability: 1, durability: 1}\n".repeat(profiles);
        Mcaps.write(
                file,
                new Channel(topic, "cdr", Mcaps.SCHEMA, Map.of("offered_qos_profiles", offers)),
                Mcaps.series(14, 8));
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replaceFirst("gyre", "mcap"), StandardCharsets.ISO_8859_1);

        assertThat(heldAfterPlaying(file, "rt" + topic, BLOB))
                .isEqualTo(IntStream.rangeClosed(15 - held, 14).boxed().toList());
    }

    @Test
    void aSubscriberThatIsThereGetsEveryMessageOfALatchedTopicAndCountsOnce() {
        Map<String, String> latched =
                Map.of("offered_qos_profiles", "[{depth: 1, durability: 1}]", "dds_publisher", "a");
        McapWriter writer = Mcaps.begin(file, new Channel("/blob", "cdr", Mcaps.SCHEMA, latched), Mcaps.series(600, 8));
        writer.add(Mcaps.channel("/blob"));
        writer.finish("test", Map.of());
        var reader = participant.reader(
                participant.topic("rt/blob", BLOB), Qos.reliable().keepAll().maxSamples(20));

        try (Player player = Player.open(participant, Bag.open(file), PlayOptions.defaults())) {
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(player.waitForMatch(2, SLICE)).isFalse();
            assertThat(player.play(Duration.ofMillis(200))).isTrue();
            var taken = CompletableFuture.supplyAsync(() -> take(reader, 600));

            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(taken.join()).hasSize(600);
            assertThat(player.tallies()).containsExactly(new Tally("/blob", 600, 0));
        }
    }

    @Test
    void aKeepLastSubscriberDelaysNothingAndCountsWhatItReplaces() {
        Mcaps.write(file, Mcaps.series(1000, 8));
        var reader = participant.reader(
                participant.topic("rt/blob", BLOB), Qos.reliable().keepLast(10));

        try (Player player = Player.open(participant, Bag.open(file), PlayOptions.defaults())) {
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(player.waitForAcknowledgments(PATIENCE)).isTrue();
        }
        assertThat(take(reader, 10)).hasSize(10);
        assertThat(reader.metrics().count(Counter.SAMPLES_REPLACED)).isEqualTo(990);
    }

    @ParameterizedTest
    @CsvSource({"first.mcap, 35, true", "first-killed.mcap.gz, 10, false"})
    void theFirstReleasesRecordingsPlayWhole(String name, int messages, boolean isFinished) throws IOException {
        try (InputStream stored = Objects.requireNonNull(getClass().getResourceAsStream(name))) {
            Files.copy(name.endsWith(".gz") ? new GZIPInputStream(stored) : stored, file);
        }
        Bag bag = Bag.open(file);

        assertThat(bag.isFinished()).isEqualTo(isFinished);
        assertThat(bag.messageCount()).isEqualTo(messages);
        assertThat(held(bag, "rt/chatter", STRING, payload -> payload.getStringWithoutLengthUtf8(8, 6)))
                .hasSize(10)
                .containsOnly("héllo");
    }

    @ParameterizedTest
    @CsvSource({
        "rt/imu, true",
        "Square, true",
        "rt/fib/_action/status, false",
        "rq/addRequest, false",
        "rr/addReply, false",
        "ros_discovery_info, false"
    })
    void allTopicsLeavesOutRosOwn(String topic, boolean isIncluded) {
        assertThat(RecordOptions.allTopics().includes(topic)).isEqualTo(isIncluded);
    }

    @Test
    void aPlainKeyedTopicOfAnUnknownTypePlaysAsItWasPublished() {
        var type = new RawType("odd/Name", true, null);
        Qos qos = Qos.reliable()
                .keepAll()
                .partitions("no: [1]", "true")
                .ownership(Ownership.EXCLUSIVE)
                .destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP)
                .representations(DataRepresentation.XCDR2);
        try (var writer = writer("/Square", type, qos);
                Recorder recorder = Recorder.open(participant, file, RecordOptions.allTopics())) {
            recordUntil(recorder, () -> writer.waitForMatch(1, Duration.ZERO));
            assertThat(writer.write(payload(7))).isEqualTo(WriteResult.WRITTEN);
            recordUntil(recorder, () -> recorded(recorder) == 1);
        }

        var reader = participant.reader(participant.topic("/Square", type), qos);
        try (Player player = Player.open(participant, Bag.open(file), PlayOptions.defaults())) {
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(reader.paths().keySet()).allMatch(writer -> (writer.entityId() & 0xF) == 2, "a keyed writer");
            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(player.waitForAcknowledgments(PATIENCE)).isTrue();
        }
        assertThat(take(reader, 1)).extracting(Message::fill).containsExactly(7);
    }

    @Test
    void noMessageIsPlayedEarly() {
        long gapNs = Duration.ofSeconds(10).toNanos();
        Mcaps.write(
                file,
                IntStream.range(0, 4)
                        .mapToObj(i -> new Message(77 + i * gapNs, i, 8))
                        .toList());
        var reader = participant.reader(
                participant.topic("rt/blob", BLOB), Qos.reliable().keepAll());

        try (Player player =
                Player.open(participant, Bag.open(file), PlayOptions.defaults().rate(100))) {
            assertThat(player.waitForMatch(2, SLICE)).isFalse();
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            long startNs = participant.wallClockNs();
            assertThat(player.play(Duration.ofSeconds(20)))
                    .as("30 s at 100 times the speed")
                    .isFalse();

            assertThat(player.position()).isEqualTo(Duration.ofNanos(3 * gapNs));
            assertThat(take(reader, 4))
                    .allSatisfy(message -> assertThat(message.logTimeNs() - startNs)
                            .isGreaterThan(message.fill() * gapNs / 101 - 1_000_000));
        }
    }

    @Test
    void aSlowReaderDelaysPlayingAndMissesNothing() {
        List<Message> messages = Mcaps.series(10_000, 8);
        Mcaps.write(file, messages);
        var reader = participant.reader(
                participant.topic("rt/blob", BLOB), Qos.reliable().keepAll().maxSamples(500));

        try (Player player =
                Player.open(participant, Bag.open(file), PlayOptions.defaults().rate(Double.POSITIVE_INFINITY))) {
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(player.play(Duration.ofMillis(300))).isTrue();
            assertThat(player.waitForAcknowledgments(SLICE)).isFalse();
            var taken = CompletableFuture.supplyAsync(() -> take(reader, messages.size()));

            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(taken.join())
                    .extracting(Message::fill)
                    .isEqualTo(messages.stream().map(Message::fill).toList());
            assertThat(player.tallies()).containsExactly(new Tally("/blob", messages.size(), 0));
        }
    }

    @Test
    void whatCannotBePlayedIsCountedAndStopsNothing() {
        McapWriter writer = Mcaps.begin(file, new Channel("/json", "json", Mcaps.SCHEMA, Map.of()), Mcaps.series(2, 8));
        int blob = writer.add(Mcaps.channel("/blob"));
        writer.write(blob, 0, 2000, 0, new UnsafeBuffer(new byte[2]));
        writer.write(blob, 0, 2001, 0, new UnsafeBuffer(new byte[5]));
        writer.finish("test", Map.of());

        try (Player player = Player.open(participant, Bag.open(file), PlayOptions.defaults())) {
            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(player.tallies()).containsExactly(new Tally("/blob", 1, 1), new Tally("/json", 0, 2));
        }
    }

    @Test
    void aJvmWithoutTheOptionsIsToldWhichToAdd() {
        List<String> command = Commands.java(Opener.class.getName(), file.toString()).stream()
                .filter(word -> !word.contains("sun.nio.ch"))
                .toList();
        try (Program program = Program.start(command)) {
            assertThat(program.awaitExit()).isEqualTo(1);
            assertThat(program.errors())
                    .contains("GyreException: Bags need the JVM options --add-opens java.base/sun.nio.ch=ALL-UNNAMED:");
        }
    }

    @Test
    void noSystemPropertyIsChanged() throws IOException {
        Files.writeString(directory.resolve("system.properties"), "intruder=1");
        var command = new ProcessBuilder(Commands.java(Opener.class.getName(), file.toString()));

        try (Program program = Program.start(command.directory(directory.toFile()))) {
            assertThat(program.awaitSuccess().output().strip()).isEqualTo("1 message, changed []");
        }
    }

    /** Writes a file and reads it. */
    static final class Opener {
        private Opener() {}

        public static void main(String[] args) {
            // The JDK sets user.timezone when it is first needed.
            TimeZone.setDefault(TimeZone.getDefault());
            Map<Object, Object> before = Map.copyOf(System.getProperties());
            Bag bag = Bag.open(Mcaps.write(Path.of(args[0]), Mcaps.series(1, 8)));
            var changed = new HashSet<>(System.getProperties().entrySet());
            changed.removeAll(before.entrySet());
            System.out.println(bag.messageCount() + " message, changed " + changed);
        }
    }

    private DataWriter<DirectBuffer, ?> writer(String topic, RawType type, Qos qos) {
        return participant.writer(participant.topic(topic, type), qos);
    }

    private static void record(Recorder recorder, DataWriter<DirectBuffer, ?> writer, int fill) {
        long before = recorded(recorder);
        assertThat(writer.write(payload(fill))).isEqualTo(WriteResult.WRITTEN);
        recordUntil(recorder, () -> recorded(recorder) > before);
    }

    private List<Integer> heldAfterPlaying(Path bag, String topic, RawType type) {
        return held(
                Bag.open(bag), topic, type, payload -> Message.of(0, payload).fill());
    }

    /** What a subscriber gets that comes when all has been played. */
    private <T> List<T> held(Bag bag, String topic, RawType type, Function<DirectBuffer, T> value) {
        try (Player player =
                Player.open(participant, bag, PlayOptions.defaults().rate(Double.POSITIVE_INFINITY))) {
            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(player.tallies().stream().mapToLong(TopicTally::messages).sum())
                    .isEqualTo(bag.messageCount());
            var reader = participant.reader(
                    participant.topic(topic, type),
                    Qos.reliable().transientLocal().keepAll());
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(player.waitForAcknowledgments(PATIENCE)).isTrue();
            List<T> values = new ArrayList<>();
            reader.poll((payload, _) -> values.add(value.apply(payload)), Integer.MAX_VALUE);
            return values;
        }
    }

    private static DirectBuffer payload(int fill) {
        return new Message(0, fill, 8).payload();
    }

    static long recorded(Recorder recorder) {
        return recorder.tallies().stream().mapToLong(TopicTally::messages).sum();
    }

    static void recordUntil(Recorder recorder, BooleanSupplier condition) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - startNs)).isLessThan(PATIENCE);
            recorder.record(SLICE);
        }
    }

    /** Each with its source timestamp. */
    private static List<Message> take(DataReader<DirectBuffer> reader, int count) {
        List<Message> taken = new ArrayList<>();
        while (taken.size() < count) {
            assertThat(reader.waitForData(PATIENCE)).isTrue();
            reader.poll((payload, info) -> taken.add(Message.of(info.sourceTimestampNs(), payload)), 100);
        }
        return taken;
    }
}
