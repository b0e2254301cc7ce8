package dev.gyre.recorder;

import static dev.gyre.recorder.RecorderTest.recordUntil;
import static dev.gyre.recorder.RecorderTest.recorded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Ownership;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.dynamic.ForeignTypes;
import dev.gyre.internal.observer.RawType;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recorder with no files stores what its publishers tell it, and a player uses that. */
class LearntSchemasTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final ParticipantOptions options = ParticipantOptions.defaults()
            .localhostOnly(true)
            .domain(ThreadLocalRandom.current().nextInt(20, 100));
    private final Ros robot = Ros.open(
            RosOptions.defaults().participant(options).environment(Map.of()).closeOnExit(false));
    private final Participant tool = Participant.open(options);

    @TempDir
    Path directory;

    @AfterEach
    void leave() {
        tool.close();
        robot.close();
    }

    @Test
    void aKeyedTypeIsStoredAndPlayedWithItsKeysAndItsTypeInformation() throws Exception {
        var tank = ForeignTypes.ofSchema("Tank", "omgidl", "@appendable struct Tank { @key long id; long level; };")
                .type();
        Qos latched = Qos.reliable().transientLocal().keepLast(1).ownership(Ownership.EXCLUSIVE);
        Path file = directory.resolve("tanks.mcap");
        try (var strong = robot.participant()
                        .writer(robot.participant().topic("Tanks", tank), latched.ownershipStrength(2));
                var weak = robot.participant().writer(robot.participant().topic("Tanks", tank), latched);
                Recorder recorder = Recorder.open(tool, file, RecordOptions.topics("Tanks"))) {
            assertThat(List.of(strong.write(Map.of("id", 1, "level", 10)), weak.write(Map.of("id", 2, "level", 20))))
                    .containsOnly(WriteResult.WRITTEN);
            recordUntil(recorder, () -> recorded(recorder) == 2);
            assertThat(weak.write(Map.of("id", 2, "level", 21))).isEqualTo(WriteResult.WRITTEN);
            recordUntil(recorder, () -> recorded(recorder) == 3);
        }
        Bag bag = Bag.open(file);
        assertThat(bag.channels()).allMatch(channel -> channel.definition().contains("@key int32 id;"));

        try (Player player = Player.open(tool, bag, PlayOptions.defaults().rate(Double.POSITIVE_INFINITY));
                Participant late = Participant.open(options)) {
            assertThat(player.play(PATIENCE)).isFalse();
            DynamicType type = late.lookUpType("Tanks").get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            var reader = late.reader(late.topic("Tanks", type.dataType()), latched.keepAll());
            List<Long> levels = new ArrayList<>();
            while (!levels.containsAll(List.of(10L, 21L))) {
                assertThat(reader.waitForData(PATIENCE)).isTrue();
                reader.poll((sample, _) -> levels.add(sample.get("level").asLong()), 10);
            }
        }
    }

    @Test
    void samplesThatComeBeforeTheirDefinitionAreStoredUnderIt() {
        var level = ForeignTypes.ofSchema("plant/msg/Level", "ros2msg", "uint32 litres")
                .type();
        Node node = robot.node("gauge");
        var writer = node.publisher("level", RawType.of(level), Qos.reliable().keepAll());
        Path file = directory.resolve("level.mcap");
        try (Recorder recorder = Recorder.open(tool, file, RecordOptions.topics("rt/level"))) {
            recordUntil(recorder, () -> writer.waitForMatch(1, Duration.ZERO));
            for (byte litres = 1; litres <= 3; litres++) {
                assertThat(writer.write(new UnsafeBuffer(new byte[] {0, 1, 0, 0, litres, 0, 0, 0})))
                        .isEqualTo(WriteResult.WRITTEN);
            }
            recordUntil(recorder, () -> writer.waitForAcknowledgments(Duration.ZERO));
            assertThat(recorder.tallies().getFirst().lost()).isZero();
            assertThat(recorded(recorder)).isZero();
            Thread.ofPlatform().daemon().start(robot.executor(node)::spin);
            recordUntil(recorder, () -> recorded(recorder) == 3);
        }

        List<String> stored = new ArrayList<>();
        try (BagCursor cursor = Bag.open(file).messages()) {
            while (cursor.next()) {
                stored.add(cursor.channel().type() + " "
                        + cursor.channel().definition().strip() + " "
                        + cursor.payload().getByte(4));
            }
        }
        assertThat(stored)
                .containsExactly(
                        "plant/msg/Level uint32 litres 1",
                        "plant/msg/Level uint32 litres 2",
                        "plant/msg/Level uint32 litres 3");
    }

    @Test
    void closingWritesWhatStillWaitsForItsDefinition() {
        var level = ForeignTypes.ofSchema("plant/msg/Level", "ros2msg", "uint32 litres")
                .type();
        var writer = robot.node("busy").publisher("level", RawType.of(level), Qos.reliable());
        Path file = directory.resolve("level.mcap");
        try (Recorder recorder = Recorder.open(tool, file, RecordOptions.topics("rt/level"))) {
            recordUntil(recorder, () -> writer.waitForMatch(1, Duration.ZERO));
            assertThat(writer.write(new UnsafeBuffer(new byte[] {0, 1, 0, 0, 1, 0, 0, 0})))
                    .isEqualTo(WriteResult.WRITTEN);
            recordUntil(recorder, () -> writer.waitForAcknowledgments(Duration.ZERO));
        }

        assertThat(Bag.open(file).messageCount()).isOne();
        assertThat(Bag.open(file).channels().getFirst().definition()).isEmpty();
    }
}
