package dev.gyre.recorder;

import static dev.gyre.recorder.RecorderTest.recordUntil;
import static dev.gyre.recorder.RecorderTest.recorded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.recorder.Tally;
import dev.gyre.internal.recorder.mcap.Mcaps;
import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Selection, simulated time, snapshots, syncing and many topics. */
class RecordModesTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final RawType STRING = new RawType("std_msgs::msg::dds_::String_", false, null);
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final long SECOND_NS = 1_000_000_000;

    private final ParticipantOptions options = ParticipantOptions.defaults()
            .localhostOnly(true)
            .domain(ThreadLocalRandom.current().nextInt(20, 100));
    private final Participant participant = Participant.open(options);

    @TempDir
    Path directory;

    private Path bag;

    @BeforeEach
    void nameTheBag() {
        bag = directory.resolve("run");
    }

    @AfterEach
    void leave() {
        participant.close();
    }

    @Test
    void anExpressionIsFoundInTheNameThatTheBagHas() {
        var selection =
                RecordOptions.topicsFoundBy(Pattern.compile("^/cam|Squ")).exclude(Pattern.compile("raw$"));

        assertThat(Stream.of("rt/cam/info", "rt/cam/raw", "rt/webcam", "Square", "rt/cam/_hidden", "rq/camRequest")
                        .filter(selection::includes))
                .containsExactly("rt/cam/info", "Square");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyOneOfManyTopicsIsWrittenWithoutClosing(boolean sharesMemory) {
        try (var robot = Participant.open(options.sharedMemory(sharesMemory));
                Recorder recorder = Recorder.open(participant, bag, RecordOptions.allTopics())) {
            List<DataWriter<DirectBuffer, ?>> writers = IntStream.range(0, 24)
                    .<DataWriter<DirectBuffer, ?>>mapToObj(i -> robot.writer(
                            robot.topic("rt/t" + i, STRING), i % 2 == 0 ? KEEP_ALL : KEEP_ALL.transientLocal()))
                    .toList();
            recordUntil(recorder, () -> writers.stream().allMatch(writer -> writer.waitForMatch(1, Duration.ZERO)));
            long written = 0;
            // A burst is longer than one turn of a topic.
            for (int burst : new int[] {1, 1100, 1}) {
                writers.forEach(writer -> IntStream.range(0, burst).forEach(_ -> write(writer, 1, 8)));
                long expected = written += (long) burst * writers.size();
                recordUntil(recorder, () -> recorded(recorder) == expected);
            }
            assertThat(recorder.tallies()).hasSize(24).allMatch(tally -> tally.lost() == 0);
        }
    }

    @Test
    void aQuietTopicsCompressedMessageReachesTheFileByTheInterval() {
        write(writer("rt/map", Qos.reliable().transientLocal()), 1, 8);
        var output = BagWriterOptions.defaults().compression(Compression.ZSTD).syncInterval(Duration.ofMillis(50));
        try (Recorder recorder =
                Recorder.open(participant, bag, RecordOptions.allTopics().output(output))) {
            recordUntil(recorder, () -> Bag.open(bag).messageCount() == 1);
        }
    }

    @Test
    void aMessageHasTheSimulatedTimeOfItsArrivalThoughItIsWrittenLater() {
        var clock = participant.writer(participant.topic("rt/clock", Clock.TYPE), KEEP_ALL);
        var chatter = writer("rt/chatter", KEEP_ALL);
        try (Recorder recorder = Recorder.open(
                participant, bag, RecordOptions.topics("rt/chatter").useSimTime(true))) {
            assertThat(clock.waitForMatch(1, PATIENCE)).isTrue();
            recorder.record(Duration.ofMillis(20));
            assertThat(recorder.tallies()).as("before the first tick").isEmpty();
            tick(clock, 1);
            recordUntil(recorder, () -> chatter.waitForMatch(1, Duration.ZERO));
            for (int second = 2; second <= 4; second++) {
                tick(clock, second);
                write(chatter, second, 8);
            }
        }

        assertThat(Mcaps.read(bag))
                .extracting(Message::logTimeNs)
                .containsExactly(2 * SECOND_NS, 3 * SECOND_NS, 4 * SECOND_NS);
    }

    @Test
    void aSnapshotHasTheLastSecondsAndWhatWasLatchedBefore() {
        var clock = participant.writer(participant.topic("rt/clock", Clock.TYPE), KEEP_ALL);
        var map = writer("rt/map", Qos.reliable().transientLocal());
        var scan = writer("rt/scan", KEEP_ALL);
        var options = RecordOptions.topics("rt/map", "rt/scan")
                .useSimTime(true)
                .snapshot(Duration.ofSeconds(2))
                .snapshotMemory(1 << 20);
        try (Recorder recorder = Recorder.open(participant, bag, options)) {
            assertThat(clock.waitForMatch(1, PATIENCE)).isTrue();
            tick(clock, 1);
            recordUntil(recorder, () -> map.waitForMatch(1, Duration.ZERO) && scan.waitForMatch(1, Duration.ZERO));
            write(map, 100, 8);
            write(map, 101, 8);
            for (int second = 2; second <= 9; second++) {
                tick(clock, second);
                write(scan, second, 8);
            }
            assertThat(bag).isEmptyDirectory();

            assertThat(recorder.snapshot()).containsExactly(bag.resolve("run_0.mcap"));
            assertThat(Mcaps.read(bag)).extracting(Message::fill).containsExactly(101, 7, 8, 9);
            assertThat(Bag.open(bag).duration()).hasSeconds(2);

            write(scan, 10, 8);
            assertThat(Mcaps.read(recorder.snapshot().getFirst()))
                    .extracting(Message::fill)
                    .containsExactly(101, 10);
            write(scan, 11, 8);
        }
        assertThat(Bag.open(bag).messageCount()).isEqualTo(6);
    }

    @Test
    void aSnapshotsMemoryBoundsItAndAMessageThatCannotFitIsLost() {
        var scan = writer("rt/scan", KEEP_ALL);
        var options = RecordOptions.allTopics().snapshot(Duration.ofHours(1)).snapshotMemory(4096);
        try (Recorder recorder = Recorder.open(participant, bag, options)) {
            recordUntil(recorder, () -> scan.waitForMatch(1, Duration.ZERO));
            IntStream.rangeClosed(1, 10).forEach(i -> write(scan, i, 992));
            write(scan, 11, 5000);
            recordUntil(recorder, () -> recorder.tallies().getFirst().lost() == 1);

            assertThat(Mcaps.read(recorder.snapshot().getFirst()))
                    .extracting(Message::fill)
                    .containsExactly(7, 8, 9, 10);
            assertThat(recorder.tallies()).containsExactly(new Tally("/scan", 4, 1));
        }
    }

    @Test
    void memoryThatCannotBeHadIsRefusedBeforeEarlierSnapshotsAreReplaced() throws IOException {
        Path earlier = Files.writeString(Files.createDirectory(bag).resolve("run_0.mcap"), "precious");
        var options = RecordOptions.allTopics()
                .output(BagWriterOptions.defaults().overwrite(true))
                .snapshot(Duration.ofSeconds(1))
                .snapshotMemory(1L << 60);

        assertThatThrownBy(() -> Recorder.open(participant, bag, options))
                .isInstanceOf(BagException.class)
                .hasMessageContaining("memory for snapshots");
        assertThat(earlier).hasContent("precious");
    }

    private DataWriter<DirectBuffer, ?> writer(String topic, Qos qos) {
        return participant.writer(participant.topic(topic, STRING), qos);
    }

    private static void write(DataWriter<DirectBuffer, ?> writer, int fill, int length) {
        assertThat(writer.write(new Message(0, fill, length).payload())).isEqualTo(WriteResult.WRITTEN);
    }

    private static void tick(DataWriter<Clock, ?> clock, int second) {
        var tick = new Clock();
        tick.clock.sec = second;
        assertThat(clock.write(tick)).isEqualTo(WriteResult.WRITTEN);
    }
}
