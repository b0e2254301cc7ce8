package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Liveliness;
import dev.gyre.Qos;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TopicsTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    private static Node nodeIn(Ros ros, String namespace, String name) {
        return ros.node(name, NodeOptions.defaults().namespace(namespace));
    }

    private static void send(DataWriter<Header, ?> publisher, int subscriptions, String frameId) {
        assertThat(publisher.waitForMatch(subscriptions, PATIENCE)).isTrue();
        var header = new Header();
        header.frameId = frameId;
        var _ = publisher.write(header);
    }

    private static String nextFrameId(DataReader<Header.View> subscription) {
        return next(subscription, header -> header.frameId().toString());
    }

    @Test
    void onlyTheFinalNameDecidesWhoTalks() {
        Ros listeners = system.open();
        var inA = nodeIn(listeners, "robot_a", "n").subscription("pose", Header.TYPE, QosProfiles.DEFAULT);
        Node nodeInB = nodeIn(listeners, "robot_b", "n");
        var inB = nodeInB.subscription("pose", Header.TYPE, QosProfiles.DEFAULT);
        var absolute = nodeInB.subscription("/robot_a/pose", Header.TYPE, QosProfiles.DEFAULT);
        Ros talkers = system.open();

        send(nodeIn(talkers, "robot_a", "n").publisher("pose", Header.TYPE, QosProfiles.DEFAULT), 2, "a");
        send(talkers.node("robot_b").publisher("~/pose", Header.TYPE, QosProfiles.DEFAULT), 1, "b");

        assertThat(nextFrameId(inA)).isEqualTo("a");
        assertThat(nextFrameId(absolute)).isEqualTo("a");
        assertThat(nextFrameId(inB)).isEqualTo("b");
        assertThat(inA.matched()).isEqualTo(1);
    }

    @Test
    void remappingMovesATopicAndLeavesItsMessagesAlone() {
        Node talker = system.open("-r", "__ns:=/robot_a", "-r", "__node:=lidar", "-r", "base:=~/origin")
                .node("talker");
        var subscription =
                system.open().node("listener").subscription("/robot_a/lidar/origin", Header.TYPE, QosProfiles.DEFAULT);

        send(talker.publisher("base", Header.TYPE, QosProfiles.DEFAULT), 1, "base");

        assertThat(talker.fullName()).isEqualTo("/robot_a/lidar");
        assertThat(nextFrameId(subscription)).isEqualTo("base");
    }

    @Test
    void aNodesOwnRulesComeBeforeTheProcesss() {
        Ros ros = system.open("-r", "a:=all", "--", "input.bag");
        Node own = ros.node("own", NodeOptions.defaults().arguments(List.of("--ros-args", "-r", "rostopic://a:=mine")));

        assertThat(own.resolveTopicName("a")).isEqualTo("/mine");
        assertThat(own.resolveServiceName("a")).isEqualTo("/all");
        assertThat(ros.node("other").resolveTopicName("a")).isEqualTo("/all");
        assertThat(ros.arguments()).containsExactly("input.bag");
    }

    @Test
    void stampsAreWallClockTimes() {
        Node node = system.open().node("node");
        Instant before = Instant.now();

        Time stamp = node.now();

        assertThat(stamp.nanosec).isBetween(0, 999_999_999);
        assertThat(Instant.ofEpochSecond(stamp.sec, stamp.nanosec))
                .isBetween(before.minusMillis(10), Instant.now().plusMillis(10));
    }

    @Test
    void anInvalidNameMakesNothing() {
        Ros ros = system.open();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ros.node("my-node"))
                .withMessageContaining("position 2");
        Node node = ros.node("node");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node.publisher("camera/3d", Header.TYPE, QosProfiles.DEFAULT))
                .withMessageContainingAll("position 7", "digit");
        assertThat(ros.graph().nodes()).containsExactly("/node");
    }

    @Test
    void bestAvailableGetsALatchedSampleThatWasPublishedBefore() {
        send(system.open().node("server").publisher("map", Header.TYPE, QosProfiles.LATCHED), 0, "map");
        Ros ros = system.open();
        Node late = ros.node("late");
        eventually(() -> assertThat(ros.graph().publishers("/map")).hasSize(1));

        var subscription = late.subscription("map", Header.TYPE, late.bestAvailableForSubscription("map"));

        assertThat(nextFrameId(subscription)).isEqualTo("map");
    }

    @Test
    void aBestAvailableSubscriptionMatchesEveryPublisher() {
        Node talker = system.open().node("talker");
        talker.publisher("t", Header.TYPE, QosProfiles.LATCHED.deadline(Duration.ofHours(1)));
        talker.publisher("t", Header.TYPE, QosProfiles.SENSOR_DATA.deadline(Duration.ofHours(2)));
        Ros ros = system.open();
        Node listener = ros.node("listener");
        eventually(() -> assertThat(ros.graph().publishers("/t")).hasSize(2));

        Qos qos = listener.bestAvailableForSubscription("t");

        assertThat(qos.deadline()).isEqualTo(Duration.ofHours(2));
        assertThat(listener.subscription("t", Header.TYPE, qos).waitForMatch(2, PATIENCE))
                .isTrue();
    }

    @Test
    void aBestAvailablePublisherMatchesEverySubscription() {
        Node listener = system.open().node("listener");
        listener.subscription("t", Header.TYPE, QosProfiles.LATCHED.deadline(Duration.ofHours(1)));
        listener.subscription(
                "t", Header.TYPE, QosProfiles.SENSOR_DATA.liveliness(Liveliness.MANUAL_BY_TOPIC, Duration.ofHours(2)));
        Ros ros = system.open();
        Node talker = ros.node("talker");
        eventually(() -> assertThat(ros.graph().subscriptions("/t")).hasSize(2));

        var publisher = talker.publisher("t", Header.TYPE, talker.bestAvailableForPublisher("t"));

        assertThat(publisher.waitForMatch(2, PATIENCE)).isTrue();
    }
}
