package dev.gyre.ros2.replay;

import static dev.gyre.internal.testbed.Retry.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.ros2.Graph;
import dev.gyre.ros2.GraphEndpoint;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Gyre in the place of one recorded process, and the other being replayed to it. */
final class Stage implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final int DOMAIN = 173;

    final Node node;

    private final Ros ros;
    private final Recording recording;
    private final Guid replaced;
    private final Script script;
    private final Replayer replayer;
    private final boolean hasSpareHashes;

    /** {@code distro} is the value of {@code ROS_DISTRO}. */
    Stage(Recording recording, String distro, String nodeName, boolean hasStandardServices) throws IOException {
        this.recording = recording;
        this.hasSpareHashes = recording.isHumble() && distro.isEmpty();
        this.ros = Ros.open(RosOptions.defaults()
                .environment(Map.of("ROS_DISTRO", distro))
                .participant(ParticipantOptions.defaults()
                        .domain(DOMAIN)
                        .localhostOnly(true)
                        .multicast(Multicast.NONE)
                        .sharedMemory(false)));
        this.node =
                ros.node(nodeName, NodeOptions.defaults().namespace("/robot_a").standardServices(hasStandardServices));
        this.replaced = recording.participantOf(node.fullName());
        Guid gyre = ros.participant().guid();
        Guid replayed = recording.participants().stream()
                .filter(party -> !party.equals(replaced))
                .findFirst()
                .orElseThrow();
        this.script = new Script(recording, replayed, new Traffic(), gyre);
        this.replayer = new Replayer(
                script,
                ros.participant().discovered(BuiltinTopic.PARTICIPANT).stream()
                        .filter(participant -> participant.guid().equals(gyre))
                        .findFirst()
                        .orElseThrow()
                        .unicastLocators()
                        .getFirst());
        Thread.ofPlatform().daemon().start(ros.executor(node)::spin);
    }

    void addBareNode(String name) {
        ros.node(name, NodeOptions.defaults().standardServices(false));
    }

    /** Subscribes, and returns a list that fills with what arrives. */
    <T, V> List<T> collect(String topic, DataType<T, V, ?> type, Qos qos) {
        List<T> received = new CopyOnWriteArrayList<>();
        node.subscription(topic, type, qos, (view, _) -> received.add(type.copyOf(view)));
        return received;
    }

    <T> void publish(String topic, DataType<T, ?, ?> type, Qos qos, List<T> samples) {
        DataWriter<T, ?> publisher = node.publisher(topic, type, qos);
        assertThat(publisher.waitForMatch(1, PATIENCE))
                .as("a match on %s", topic)
                .isTrue();
        samples.forEach(each -> assertThat(publisher.write(each)).isEqualTo(WriteResult.WRITTEN));
    }

    /** Lets the other process send, once Gyre knows all its endpoints. */
    void begin() {
        List<Guid> expected = recording.traffic().endpointsOf(script.replayed()).stream()
                .map(Announced::guid)
                .toList();
        eventually(() -> assertThat(Stream.of(BuiltinTopic.PUBLICATION, BuiltinTopic.SUBSCRIPTION)
                        .flatMap(kind -> ros.participant().discovered(kind).stream())
                        .map(endpoint -> endpoint.guid()))
                .containsAll(expected));
        replayer.startSamples();
    }

    /** Checks that Gyre's graph shows a node with so many readers and writers. */
    void sees(String name, int readers, int writers) {
        Graph graph = ros.graph();
        eventually(() -> {
            assertThat(graph.nodes()).contains(name);
            long pairs = count(graph.servers(), name) + count(graph.clients(), name);
            assertThat(List.of(count(graph.subscriptions(), name) + pairs, count(graph.publishers(), name) + pairs))
                    .containsExactly((long) readers, (long) writers);
        });
    }

    void assertGyreSentWhatRosDid() {
        List<String> recorded = new Summary(recording, recording.traffic(), replaced, Recording.GOAL_ID, false).lines();
        eventually(() -> {
            String goalId = script.goalId().orElse(Recording.GOAL_ID);
            assertThat(new Summary(recording, script.live(), script.gyre(), goalId, hasSpareHashes).lines())
                    .containsExactlyInAnyOrderElementsOf(recorded);
        });
    }

    private static long count(List<GraphEndpoint> endpoints, String node) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.node().equals(Optional.of(node)))
                .count();
    }

    @Override
    public void close() throws InterruptedException {
        ros.close();
        replayer.close();
    }
}
