package dev.gyre.ros2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.example_interfaces.action.FibonacciResult;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import dev.gyre.ros2.std_msgs.msg.Int64;
import dev.gyre.ros2.std_srvs.srv.Trigger;
import dev.gyre.ros2.std_srvs.srv.TriggerRequest;
import dev.gyre.ros2.std_srvs.srv.TriggerResponse;
import dev.gyre.ros2.testing.TestRos;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TestRosTest {
    @AutoClose
    private final TestRos ros = TestRos.open("--ros-args", "--disable-stdout-logs");

    private final Node node = ros.node("node");

    static Int64 number(long value) {
        var message = new Int64();
        message.data = value;
        return message;
    }

    @Test
    void messagesPassThroughNodesAndTakeNoTime() {
        var doubled = node.publisher("doubled", Int64.TYPE, QosProfiles.SENSOR_DATA);
        node.subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (n, _) -> {
            var _ = doubled.write(number(2 * n.data()));
        });
        List<Int64> seen = ros.record("doubled", Int64.TYPE);

        ros.publish("n", Int64.TYPE, number(1));
        ros.publish("n", Int64.TYPE, number(21));

        assertThat(seen).containsExactly(number(2), number(42));
        assertThat(ros.now()).isEqualTo(TestRos.START);
        assertThat(ros.graph().nodes()).contains("/node");
    }

    @Test
    void timersFireAtTheirExactTimesAndInOrder() {
        List<String> calls = new ArrayList<>();
        node.timer(ofMillis(30), () -> calls.add("a" + node.now().nanosec));
        ros.node("other").timer(ofMillis(20), () -> calls.add("b" + node.now().nanosec));

        ros.advance(ofMillis(60).minusNanos(1));
        assertThat(calls).containsExactly("b20000000", "a30000000", "b40000000");
        ros.advance(Duration.ofNanos(1));
        assertThat(calls).endsWith("b40000000", "a60000000", "b60000000");
    }

    @Test
    void makingEndpointsRunsNoCallback() {
        List<Long> seen = new ArrayList<>();
        node.subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (n, _) -> seen.add(n.data()));
        var _ = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT).write(number(1));

        ros.node("late").publisher("n", Int64.TYPE, QosProfiles.DEFAULT).close();
        assertThat(seen).isEmpty();
        ros.runUntilIdle();
        assertThat(seen).containsExactly(1L);
        assertThat(ros.now()).isEqualTo(TestRos.START);
    }

    @Test
    void recordsABurstOfSeveralPublishersInTheOrderWritten() {
        var even = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT.keepAll());
        var odd = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT.keepAll());
        List<Int64> seen = ros.record("n", Int64.TYPE);

        for (int i = 0; i < 100; i++) {
            var _ = (i % 3 == 0 ? even : odd).write(number(i));
        }
        ros.runUntilIdle();

        assertThat(seen)
                .extracting(n -> n.data)
                .isEqualTo(LongStream.range(0, 100).boxed().toList());
    }

    @Test
    void recordsAllOfALongBurstFromAShallowPublisher() {
        var publisher = node.publisher("n", Int64.TYPE, QosProfiles.SENSOR_DATA);
        List<Int64> seen = ros.record("n", Int64.TYPE);

        for (int i = 0; i < 4000; i++) {
            var _ = publisher.write(number(i));
        }
        ros.runUntilIdle();

        assertThat(seen.size()).isEqualTo(4000);
    }

    @Test
    void recordsWhatWasLatchedBeforeEvenIfLarge() {
        var image = new Image();
        image.data = new byte[6 << 20];
        image.data[12_345] = 7;
        var _ = node.publisher("map", Image.TYPE, QosProfiles.LATCHED).write(image);

        List<Image> seen = ros.record("map", Image.TYPE);
        ros.runUntilIdle();

        assertThat(seen.size() == 1 && seen.getFirst().equals(image)).isTrue();
    }

    @Test
    void aCallRunsTheServerAndATimeOutPassesOnTheClock() throws Exception {
        ros.node("server").service("go", Trigger.TYPE, _ -> {
            var response = new TriggerResponse();
            response.success = node.clock().sleep(ofSeconds(2));
            return response;
        });

        assertThat(node.client("go", Trigger.TYPE).call(new TriggerRequest(), ofSeconds(5)).success)
                .isTrue();
        assertThat(ros.now()).isEqualTo(TestRos.START.plusSeconds(2));

        assertThatThrownBy(() -> node.client("none", Trigger.TYPE).call(new TriggerRequest(), ofSeconds(100)))
                .isInstanceOf(TimeoutException.class);
        assertThat(ros.now()).isEqualTo(TestRos.START.plusSeconds(102));
    }

    @Test
    void aCallbackCanCallAnotherGroupButNotItsOwn() {
        CallbackGroup reentrant = node.reentrantGroup(2);
        node.service("own", Trigger.TYPE, _ -> new TriggerResponse());
        reentrant.service("other", Trigger.TYPE, _ -> new TriggerResponse());
        List<String> outcomes = new ArrayList<>();
        node.subscription("a", Int64.TYPE, QosProfiles.DEFAULT, (_, _) -> outcomes.add(call("other") + call("own")));
        reentrant.subscription("b", Int64.TYPE, QosProfiles.DEFAULT, (_, _) -> outcomes.add(call("other")));

        ros.publish("a", Int64.TYPE, number(1));
        ros.publish("b", Int64.TYPE, number(1));

        assertThat(outcomes).containsExactly("answered;timed out;", "answered;");
    }

    @Test
    void anActionRunsWithTheSameIdEachTime() {
        node.actionServer(
                "fibonacci",
                Fibonacci.TYPE,
                goal -> node.timer(ofSeconds(3), () -> {
                    goal.succeed(new FibonacciResult());
                }));

        var goal = node.actionClient("fibonacci", Fibonacci.TYPE).send(new FibonacciGoal(), _ -> {}, ofSeconds(1));

        assertThat(ros.resultOf(goal.outcome(), ofSeconds(5)).state()).isEqualTo(GoalOutcome.State.SUCCEEDED);
        assertThat(goal.id()).isEqualTo(new UUID(0, 1));
        assertThat(ros.now()).isEqualTo(TestRos.START.plusSeconds(3));
    }

    @Test
    void deadlinesGoByTheClock() {
        Qos qos = QosProfiles.DEFAULT.deadline(ofMillis(100));
        List<Instant> missed = new ArrayList<>();
        node.subscription("n", Int64.TYPE, qos).watch(Status.DeadlineMissed.class, _ -> missed.add(ros.now()));
        var _ = node.publisher("n", Int64.TYPE, qos).write(number(1));

        ros.advance(ofMillis(99));
        assertThat(missed).isEmpty();
        ros.advance(ofMillis(2));
        assertThat(missed).hasSize(1);
    }

    @Test
    void whatACallbackThrowsComesOut() {
        node.subscription(
                "n",
                Int64.TYPE,
                QosProfiles.DEFAULT,
                (n, _) -> assertThat(n.data()).isPositive());

        assertThatThrownBy(() -> ros.publish("n", Int64.TYPE, number(-1))).isInstanceOf(AssertionError.class);
        ros.publish("n", Int64.TYPE, number(1));
    }

    @Test
    void whatWouldHangFails() {
        assertThatThrownBy(() -> ros.resultOf(new CompletableFuture<>(), ofSeconds(1)))
                .hasCauseInstanceOf(TimeoutException.class);
        assertThatIllegalStateException()
                .isThrownBy(() -> node.client("none", Trigger.TYPE).call(new TriggerRequest(), Qos.INFINITE))
                .withMessageContaining("an hour");

        var echo = node.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        var back = node.publisher("m", Int64.TYPE, QosProfiles.DEFAULT);
        node.subscription("n", Int64.TYPE, QosProfiles.DEFAULT, (_, _) -> {
            var _ = back.write(number(0));
        });
        node.subscription("m", Int64.TYPE, QosProfiles.DEFAULT, (_, _) -> {
            var _ = echo.write(number(0));
        });
        assertThatIllegalStateException()
                .isThrownBy(() -> ros.publish("n", Int64.TYPE, number(0)))
                .withMessageContaining("still busy");
    }

    @Test
    void startsNoThread() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (TestRos other = TestRos.open()) {
            other.node("a").parameterClient("a").list(ofSeconds(1));

            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().startsWith("gyre"))
                    .isSubsetOf(before);
        }
    }

    private String call(String service) {
        try (var client = node.client(service, Trigger.TYPE)) {
            client.call(new TriggerRequest(), ofSeconds(1));
            return "answered;";
        } catch (TimeoutException | InterruptedException e) {
            return "timed out;";
        }
    }
}
