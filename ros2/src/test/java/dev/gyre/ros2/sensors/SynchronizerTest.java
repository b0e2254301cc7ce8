package dev.gyre.ros2.sensors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.DataWriter;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.WriteResult;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import dev.gyre.ros2.std_msgs.msg.Int64;
import dev.gyre.ros2.testing.TestRos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ApproximateTimeIT} holds the choice of approximate sets against ROS's. Here a message is its own stamp. */
class SynchronizerTest {
    private static final Qos QOS = QosProfiles.DEFAULT.keepLast(100);

    private final TestRos ros =
            TestRos.open("--ros-args", "--disable-stdout-logs", "-p", "simulated:use_sim_time:=true");
    private final Node node = ros.node("node");
    private final Map<String, DataWriter<Int64, ?>> writers = new HashMap<>();
    private final List<List<Long>> sets = new ArrayList<>();
    private List<SyncInput<Int64.View>> inputs = List.of();

    @AfterEach
    void close() {
        ros.close();
    }

    @Test
    void exactSetsHaveEqualStampsAndAllElseIsCounted() {
        start(Synchronizer.exact(node, SyncOptions.defaults().queueSize(3)), this::note, "a", "b", "c");

        send("a", 1, 2, 3, 4, 4);
        send("b", 1, 4, 3);
        send("c", 1, 3, 4, 5);

        assertThat(sets).containsExactly(List.of(3L, 3L, 3L), List.of(4L, 4L, 4L));
        assertThat(inputs).map(SyncInput::dropped).containsExactly(3L, 1L, 1L);
    }

    @Test
    void approximateSetsHaveTheNearestStamps() {
        start(Synchronizer.approximate(node.callbackGroup()), this::note, "a", "b");

        send("a", 100, 110, 120, 130);
        send("b", 112, 138);

        assertThat(sets).containsExactly(List.of(110L, 112L));
        send("a", 140);
        assertThat(sets).endsWith(List.of(140L, 138L));
        assertThat(inputs).map(SyncInput::dropped).containsExactly(3L, 0L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBacklogLongerThanTheQueuesLosesNothing(boolean isExact) {
        start(isExact ? Synchronizer.exact(node) : Synchronizer.approximate(node), this::note, "a", "b");

        for (String topic : List.of("a", "b")) {
            for (int ns = 1; ns <= 100; ns++) {
                write(topic, ns);
            }
        }
        ros.runUntilIdle();

        assertThat(sets).hasSize(100).allMatch(set -> set.getFirst().equals(set.getLast()));
    }

    @Test
    void aBacklogOfAFastTopicAndASlowOneLosesNoSet() {
        start(Synchronizer.exact(node, SyncOptions.defaults().queueSize(1)), this::note, "fast", "slow");

        for (int ns = 1; ns <= 100; ns++) {
            write("fast", ns);
        }
        write("slow", 50);
        write("slow", 100);
        ros.runUntilIdle();

        assertThat(sets).containsExactly(List.of(50L, 50L), List.of(100L, 100L));
    }

    @Test
    void theLongestQueueFitsWhatAReaderLendsAndIsGivenBack() {
        start(Synchronizer.approximate(node, SyncOptions.defaults().queueSize(250)), this::note, "a", "b");
        for (int ns = 1; ns <= 600; ns++) {
            send("a", ns);
        }
        assertThat(inputs.getFirst().dropped()).isEqualTo(350);

        node.close();

        assertThat(inputs.getFirst().dropped()).isEqualTo(600);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SyncOptions.defaults().queueSize(251));
    }

    @Test
    void aJumpBackDropsWhatWaits() {
        start(Synchronizer.approximate(ros.node("simulated")), this::note, "a", "b");
        setClock(100);
        send("a", 100);

        setClock(1);
        send("a", 1);
        send("b", 1);

        assertThat(sets).containsExactly(List.of(1L, 1L));
        assertThat(inputs.getFirst().dropped()).isEqualTo(1);
    }

    @Test
    void theLogNamesATopicThatIsSilent() {
        start(Synchronizer.exact(node, SyncOptions.defaults().queueSize(1)), this::note, "a", "b");
        List<Log> log = ros.record("/rosout", Log.TYPE);
        writers.get("b").close();

        for (long second = 1; second < 10; second++) {
            send("a", second * 1_000_000_000);
            ros.advance(Duration.ofSeconds(1));
        }

        assertThat(log)
                .map(line -> line.msg)
                .containsExactly("A synchronizer is dropping samples and making no sets: /a is at 7,"
                        + " /b has no publisher that matches");
    }

    @Test
    void aHandlerMayThrowKeepASampleAndClose() {
        var synchronizer = Synchronizer.exact(node);
        List<Sample<Int64.View>> kept = new ArrayList<>();
        start(
                synchronizer,
                () -> {
                    if (inputs.getFirst().stampNs() == 1) {
                        throw new IllegalStateException("The first");
                    }
                    synchronizer.close();
                    note();
                    kept.add(inputs.getLast().retain());
                },
                "a",
                "b");
        send("a", 1, 2, 3);

        assertThatIllegalStateException().isThrownBy(() -> send("b", 1)).withMessage("The first");
        send("b", 2, 3);

        assertThat(sets).containsExactly(List.of(2L, 2L));
        assertThat(inputs.getFirst().dropped()).isEqualTo(1);
        try (var sample = kept.getFirst()) {
            assertThat(sample.view().data()).isEqualTo(2);
        }
        assertThatIllegalStateException().isThrownBy(inputs.getFirst()::view);
    }

    @Test
    void closingOneSubscriptionClosesItAll() {
        start(Synchronizer.exact(node), this::note, "a", "b");
        send("b", 1);

        inputs.getFirst().subscription().close();
        ros.runUntilIdle();

        assertThat(inputs.getLast().dropped()).isEqualTo(1);
        assertThat(inputs.getLast().subscription().isClosed()).isTrue();
    }

    @Test
    void itNeedsTwoInputsAndTakesNoneOnceStarted() {
        var synchronizer = Synchronizer.exact(node);
        assertThatIllegalStateException().isThrownBy(() -> start(synchronizer, this::note, "a"));

        start(synchronizer, this::note, "b");

        assertThatIllegalStateException().isThrownBy(() -> start(synchronizer, this::note, "c"));
    }

    private void start(Synchronizer synchronizer, Runnable handler, String... topics) {
        inputs = Stream.of(topics)
                .map(topic -> synchronizer.inputStampedBy(topic, Int64.TYPE, QOS, Int64.View::data))
                .toList();
        synchronizer.start(handler);
        Node sender = ros.node("sender");
        Stream.of(topics).forEach(topic -> writers.put(topic, sender.publisher(topic, Int64.TYPE, QOS)));
        ros.runUntilIdle();
    }

    private void note() {
        sets.add(inputs.stream().map(input -> input.view().data()).toList());
    }

    private void send(String topic, long... stamps) {
        for (long ns : stamps) {
            write(topic, ns);
            ros.runUntilIdle();
        }
    }

    private void write(String topic, long ns) {
        var message = new Int64();
        message.data = ns;
        assertThat(writers.get(topic).write(message)).isEqualTo(WriteResult.WRITTEN);
    }

    private void setClock(int seconds) {
        var clock = new Clock();
        clock.clock.sec = seconds;
        ros.publish("/clock", Clock.TYPE, clock);
    }
}
