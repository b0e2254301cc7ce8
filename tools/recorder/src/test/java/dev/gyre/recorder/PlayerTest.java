package dev.gyre.recorder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.gyre.DataReader;
import dev.gyre.Durability;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import dev.gyre.ros2.std_msgs.msg.Int32;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays a bag of 100 s, in which each message holds the second that it was logged at. */
class PlayerTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration SLICE = Duration.ofMillis(5);
    private static final long SECOND = 1_000_000_000;
    private static final long START_NS = 1000 * SECOND;
    private static final Qos ALL = Qos.reliable().keepAll();
    private static final PlayOptions FAST = PlayOptions.defaults().rate(Double.POSITIVE_INFINITY);

    private final Participant participant = Participant.open(ParticipantOptions.defaults()
            .localhostOnly(true)
            .domain(ThreadLocalRandom.current().nextInt(20, 100)));

    @TempDir
    Path directory;

    private Bag bag;

    @BeforeEach
    void writeTheBag() {
        Path path = directory.resolve("run");
        var options = BagWriterOptions.defaults().directory(true).splitDuration(Duration.ofSeconds(30));
        try (var writer = BagWriter.create(path, options)) {
            Qos latched = Qos.reliable().transientLocal();
            var scan = writer.topic("/scan", Int32.TYPE, Qos.reliable());
            var raw = writer.topic("/scan_raw", Int32.TYPE, Qos.bestEffort());
            var map = writer.topic("/map", Int32.TYPE, latched.keepLast(2));
            var log = writer.topic("/log", Int32.TYPE, latched.keepLast(1000).lifespan(Duration.ofSeconds(40)));
            var clock = writer.topic("/clock", Clock.TYPE, Qos.reliable());
            for (int second = 0; second < 100; second++) {
                var message = new Int32();
                message.data = second;
                for (var topic : List.of(0, 3, 7, 90).contains(second)
                        ? List.of(scan, raw, log, map)
                        : List.of(scan, raw, log)) {
                    topic.write(START_NS + second * SECOND, message);
                }
                clock.write(START_NS + second * SECOND, new Clock());
            }
        }
        bag = Bag.open(path);
    }

    @AfterEach
    void leave() {
        participant.close();
    }

    @ParameterizedTest
    @CsvSource({
        "/scan,   '',        /scan",
        "scan,    '',        /scan",
        "/scan.*, '',        /scan /scan_raw",
        "/scan.*, .*_raw,    /scan",
        "'',      /scan /l.g, /clock /map /scan_raw"
    })
    void patternsMatchWholeNames(String topics, String excluded, String played) {
        BagSelection selection = BagSelection.all().topics(words(topics)).exclude(words(excluded));
        try (Player player = Player.open(participant, bag, FAST.selection(selection))) {
            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(player.tallies()).extracting(TopicTally::topic).isEqualTo(words(played));
        }
    }

    @Test
    void mistakesInTheOptionsAreRefused() {
        assertRefused(FAST.selection(BagSelection.all().topics(List.of("/sca"))), "no topic of the bag matches /sca");
        assertRefused(FAST.selection(BagSelection.all().exclude(List.of("*"))), "nor a regular expression");
        assertRefused(FAST.selection(BagSelection.all().startOffset(Duration.ofSeconds(100))), "lasts 99.000 s");
        assertRefused(FAST.remap("/scan", "/two words"), "two words");
    }

    @Test
    void fromTheMiddleLatchedTopicsHoldWhatTheyHeldThen() {
        var scans = reader("rt/old/scan", ALL);
        try (Player player =
                Player.open(participant, bag, FAST.selection(part(80, 3)).remap("/scan", "/old/scan"))) {
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(player.play(PATIENCE)).isFalse();

            assertThat(take(scans, 3)).containsExactly(80, 81, 82);
            assertThat(take(reader("rt/map", ALL.transientLocal()), 2)).containsExactly(3, 7);
            assertThat(take(reader("rt/log", ALL.transientLocal()), 43))
                    .as("those within their lifespan")
                    .isEqualTo(IntStream.range(40, 83).boxed().toList());
            assertThat(player.tallies())
                    .extracting(TopicTally::topic, TopicTally::messages)
                    .contains(tuple("/map", 2L), tuple("/old/scan", 3L));
        }
    }

    @Test
    void aLoopRepeatsItsPartAndLeavesAnIntervalAtTheBagsEnd() {
        var scans = reader("rt/scan", ALL);
        BagSelection end = part(98, 100).topics(List.of("/scan"));
        try (Player player =
                Player.open(participant, bag, FAST.rate(100).selection(end).loop(true))) {
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            long startNs = System.nanoTime();
            await(() -> player.play(SLICE) && player.tallies().getFirst().messages() >= 7);

            assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(6 * SECOND / 100);
            assertThat(take(scans, 7)).startsWith(98, 99, 98, 99, 98, 99, 98);
            assertThat(player.position()).isBetween(Duration.ofSeconds(98), Duration.ofSeconds(99));
        }
    }

    @Test
    void aLoopOverNothingEnds() {
        BagSelection nothing = part(10, 5).topics(List.of("/map"));
        try (Player player =
                Player.open(participant, bag, FAST.selection(nothing).loop(true))) {
            assertThat(player.play(PATIENCE)).isFalse();
        }
    }

    @Test
    void aPauseHoldsTheClockAndAStepMovesItToOneMessage() {
        var scans = reader("rt/scan", ALL);
        var ticks = participant.reader(participant.topic("rt/clock", Clock.TYPE), ALL);
        List<Long> timesNs = new ArrayList<>();
        BagSelection part = part(50, 10).topics(List.of("/scan", "/clock"));
        try (Player player = Player.open(participant, bag, FAST.selection(part).clock(1000))) {
            assertThat(player.waitForMatch(1, PATIENCE)).isTrue();
            player.pause();
            assertThat(player.play(SLICE)).isTrue();
            assertThat(player.tallies())
                    .extracting(TopicTally::topic, TopicTally::messages)
                    .containsExactly(tuple("/scan", 0L));

            assertThat(player.step(PATIENCE)).isTrue();
            assertThat(player.step(PATIENCE)).isTrue();
            await(() -> {
                player.play(SLICE);
                ticks.poll((tick, _) -> timesNs.add(Times.toNanos(tick.clock()) - START_NS), 1000);
                return timesNs.stream().filter(time -> time == 51 * SECOND).count() > 3;
            });
            assertThat(timesNs).isSorted().isSubsetOf(50 * SECOND, 51 * SECOND);
            assertThat(player.position()).isEqualTo(Duration.ofSeconds(51));
            assertThat(take(scans, 2)).containsExactly(50, 51);

            player.resume();
            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(take(scans, 8)).containsExactly(52, 53, 54, 55, 56, 57, 58, 59);
            assertThat(player.step(PATIENCE)).isFalse();
        }
    }

    @Test
    void anOverrideChangesOnlyThePoliciesThatItNames() throws IOException {
        Path file = Files.writeString(directory.resolve("qos.yaml"), """
                \uFEFF/scan_raw:\r
                  reliability: RELIABLE\r
                  durability: transient_local\r
                  depth: 3\r
                /log: {deadline: {sec: 1, nsec: 5}, liveliness: system_default}\r
                """);
        PlayOptions options = FAST.overrideQos(file);

        Qos log = options.qosOverrides()
                .get("/log")
                .apply(Qos.bestEffort().transientLocal().keepLast(7));
        assertThat(List.of(log.reliability(), log.durability(), log.depth(), log.deadline()))
                .containsExactly(Reliability.BEST_EFFORT, Durability.TRANSIENT_LOCAL, 7, Duration.ofSeconds(1, 5));
        try (Player player = Player.open(participant, bag, options)) {
            assertThat(player.play(PATIENCE)).isFalse();
            assertThat(take(reader("rt/scan_raw", ALL.transientLocal()), 3)).containsExactly(97, 98, 99);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/a: {reliabilty: reliable} | in /a, 'reliabilty' is not one of",
                "/a: {durability: latched}  | in /a, durability is 'latched', not transient_local or volatile",
                "/a: {deadline: {sec: 2}}   | in /a, deadline needs the whole numbers sec and nsec",
                "/a: {depth: -1}            | in /a, depth is not a count",
                "/a: {depth: 1, depth: 2}   | line 1: found duplicate key depth",
                "just words                 | it must map each topic's name"
            })
    void aMistakeInOverridesIsNamed(String text, String cause) throws IOException {
        Path file = Files.writeString(directory.resolve("qos.yaml"), text);

        assertThatThrownBy(() -> FAST.overrideQos(file))
                .isInstanceOf(BagException.class)
                .hasMessageContaining(cause);
    }

    private void assertRefused(PlayOptions options, String cause) {
        assertThatThrownBy(() -> Player.open(participant, bag, options))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }

    private static BagSelection part(int offset, int seconds) {
        return BagSelection.all().startOffset(Duration.ofSeconds(offset)).duration(Duration.ofSeconds(seconds));
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }

    private DataReader<Int32.View> reader(String topic, Qos qos) {
        return participant.reader(participant.topic(topic, Int32.TYPE), qos);
    }

    private static List<Integer> take(DataReader<Int32.View> reader, int count) {
        List<Integer> values = new ArrayList<>();
        await(() -> {
            reader.poll((message, _) -> values.add(message.data()), 1000);
            return values.size() >= count;
        });
        return values;
    }

    private static void await(BooleanSupplier condition) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - startNs).isLessThan(PATIENCE.toNanos());
            LockSupport.parkNanos(100_000);
        }
    }
}
