package dev.gyre.ros2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gyre.GuardCondition;
import dev.gyre.Watch;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import dev.gyre.ros2.testing.TestRos;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClockTest {
    private static final long MILLISECOND = 1_000_000;

    @AutoClose
    private final TestRos ros = TestRos.open("--ros-args", "-p", "node:use_sim_time:=true");

    private final Node node = ros.node("node");
    private final NodeClock clock = node.clock();
    private final List<String> events = new ArrayList<>();

    @Test
    void isZeroUntilTheFirstMessageAndThenStandsAtTheLast() {
        ros.advance(ofSeconds(1));
        assertThat(clock.nowNs()).isZero();

        tick(1500);
        ros.advance(ofSeconds(1));

        assertThat(clock.instant()).isEqualTo(Instant.ofEpochMilli(1500));
        assertThat(node.now()).isEqualTo(Times.time(1500 * MILLISECOND));
    }

    @Test
    void aNodeThatDoesNotUseItDoesNotSubscribe() throws Exception {
        Node plain = ros.node("plain");
        tick(5);

        assertThat(plain.clock().instant()).isEqualTo(TestRos.START);
        assertThat(ros.graph().subscriptions("/clock"))
                .extracting(e -> e.node().orElseThrow())
                .containsExactly("/node");
        assertThat(node.parameterClient("plain").get("use_sim_time", Boolean.class, ofSeconds(1)))
                .contains(false);
    }

    @Test
    void aTimerFollowsItAndAWallTimerDoesNot() {
        Timer timer = node.timer(ofMillis(100), () -> events.add("at " + clock.millis()));
        node.wallTimer(ofSeconds(1), () -> events.add("wall"));

        ros.advance(ofSeconds(1));
        List.of(1_000_050L, 1_000_099L, 1_000_100L, 1_000_450L).forEach(this::tick);

        assertThat(events).containsExactly("wall", "at 1000050", "at 1000100", "at 1000450");
        assertThat(timer.missed()).isEqualTo(2);
    }

    @Test
    void aTimerStartsAWholePeriodWhenTimeGoesBackPastItsLastCall() {
        node.timer(ofMillis(100), () -> events.add("at " + clock.millis()));

        List.of(1000L, 1090L, 1010L, 1100L, 30L, 129L, 130L).forEach(this::tick);

        assertThat(events).containsExactly("at 1000", "at 1100", "at 130");
    }

    @Test
    void anotherNodeCanTurnItOffAndOn() throws Exception {
        tick(5000);
        clock.onJump(jump -> events.add(jump.kind().name()));
        node.timer(ofMillis(100), () -> events.add("timer"));
        ParameterClient client = ros.node("tool").parameterClient("node");

        client.set("use_sim_time", false, ofSeconds(1));
        ros.advance(ofMillis(100));
        assertThat(clock.instant()).isEqualTo(ros.now());
        assertThat(ros.graph().subscriptions("/clock")).isEmpty();

        client.set("use_sim_time", true, ofSeconds(1));
        ros.advance(ofSeconds(1));
        assertThat(clock.nowNs()).isZero();
        assertThat(events).containsExactly("TO_WALL_CLOCK", "timer", "TO_SIMULATED_TIME");
    }

    @Test
    void jumpsAreToldAheadOfOtherCallbacks() {
        tick(1000);
        node.timer(ofSeconds(5), () -> events.add("timer"));
        Watch jumps = clock.onJump(
                ofSeconds(5),
                jump -> events.add("%s %d %d"
                        .formatted(jump.kind(), jump.beforeNs() / MILLISECOND, jump.afterNs() / MILLISECOND)));

        List.of(1001L, 6001L, 6000L).forEach(this::tick);
        jumps.close();
        tick(1);

        assertThat(events).containsExactly("FORWARD 1001 6001", "timer", "BACKWARD 6001 6000");
    }

    @Test
    void waitsFollowItAndEndWhenItGoesBack() {
        var ticks = node.publisher("/clock", Clock.TYPE, QosProfiles.DEFAULT);
        Iterator<Long> times = List.of(10L, 20L, 30L, 40L, 5L, 6L, 7L).iterator();
        GuardCondition isSeven = ros.participant().guardCondition();
        node.wallTimer(ofSeconds(1), () -> {
            long millis = times.next();
            var _ = ticks.write(message(millis));
            isSeven.set(millis == 7);
        });

        assertThat(clock.waitUntilStarted(ofMillis(999))).isFalse();
        assertThat(clock.waitUntilStarted(ofMillis(1))).isTrue();
        assertThat(clock.sleep(ofMillis(15))).isTrue();
        assertThat(clock.millis()).isEqualTo(30);
        assertThat(clock.sleepUntil(100 * MILLISECOND)).isFalse();
        assertThat(clock.millis()).isEqualTo(5);
        assertThat(clock.await(isSeven, ofMillis(1))).isFalse();
        assertThat(clock.await(isSeven, ofSeconds(100))).isTrue();
    }

    @Test
    void withoutSimulationWaitsGoByRealTime() {
        NodeClock plain = ros.node("plain").clock();

        assertThat(plain.sleep(ofMillis(700))).isTrue();
        assertThat(plain.sleepUntil(plain.nowNs() + 600 * MILLISECOND)).isTrue();

        assertThat(ros.now()).isEqualTo(TestRos.START.plusMillis(1300));
    }

    @Test
    void declaringTheParameterGivesTheNodesOwnAndTheArgumentsWin() {
        assertThat(node.parameter("use_sim_time", false).get()).isTrue();
        Node other = ros.node("other");
        other.parameter("use_sim_time", true);
        assertThat(other.clock().isSimulated()).isTrue();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ros.node(
                        "wrong", NodeOptions.defaults().arguments(List.of("--ros-args", "-p", "use_sim_time:=1"))))
                .withMessageContaining("use_sim_time is of type bool, not integer");
    }

    private void tick(long millis) {
        ros.publish("/clock", Clock.TYPE, message(millis));
    }

    private static Clock message(long millis) {
        var message = new Clock();
        message.clock = Times.time(millis * MILLISECOND);
        return message;
    }
}
