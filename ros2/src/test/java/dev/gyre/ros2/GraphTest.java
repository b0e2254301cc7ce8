package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.internal.observer.RawType;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsResponse;
import dev.gyre.ros2.geometry_msgs.msg.Twist;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import dev.gyre.ros2.std_srvs.srv.Trigger;
import dev.gyre.ros2.std_srvs.srv.TriggerResponse;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescription;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionRequest;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    private Ros openAs(String distro) {
        return system.open(system.options().environment(Map.of("ROS_DISTRO", distro)));
    }

    @ParameterizedTest
    @CsvSource({"jazzy, jazzy", "humble, jazzy", "jazzy, humble", "humble, humble"})
    void showsWhoOffersWhat(String distro, String observersDistro) {
        Node arm = openAs(distro).node("arm", NodeOptions.defaults().namespace("robot_a"));
        arm.publisher("imu", Imu.TYPE, QosProfiles.SENSOR_DATA);
        arm.subscription("/cmd_vel", Twist.TYPE, QosProfiles.DEFAULT);
        arm.service("~/home", Trigger.TYPE, _ -> new TriggerResponse());
        arm.actionServer("count", Fibonacci.TYPE, _ -> {});
        Ros observer = openAs(observersDistro);
        observer.node("observer").client("add", AddTwoInts.TYPE);
        Graph graph = observer.graph();

        eventually(() -> {
            assertThat(graph.nodes()).containsExactly("/observer", "/robot_a/arm");
            assertThat(graph.topics())
                    .containsOnlyKeys("/cmd_vel", "/parameter_events", "/robot_a/imu", "/rosout")
                    .containsEntry("/robot_a/imu", Set.of("sensor_msgs/msg/Imu"));
            assertThat(graph.services()).containsEntry("/robot_a/arm/home", Set.of("std_srvs/srv/Trigger"));
            assertThat(graph.actions())
                    .isEqualTo(Map.of("/robot_a/count", Set.of("example_interfaces/action/Fibonacci")));
            assertThat(graph.publishers("/robot_a/imu"))
                    .extracting(GraphEndpoint::node, imu -> imu.typeHash().isPresent())
                    .containsExactly(tuple(Optional.of("/robot_a/arm"), !distro.equals("humble")));
            assertThat(graph.subscriptions("/cmd_vel"))
                    .extracting(GraphEndpoint::node)
                    .containsExactly(Optional.of("/robot_a/arm"));
            assertThat(graph.clients())
                    .extracting(GraphEndpoint::name, GraphEndpoint::node)
                    .containsExactly(tuple("/add", Optional.of("/observer")));
        });
    }

    /** Both readers are in one participant, so they share an address. A namespace follows the Gid and two lengths. */
    @ParameterizedTest
    @ValueSource(strings = {"humble", "jazzy"})
    void eachReaderIsSentOnlyTheLayoutThatItCanRead(String distro) {
        Ros ros = openAs(distro);
        ros.node("first");
        try (var peer = Participant.open(system.options().participant())) {
            var type = new RawType("rmw_dds_common::msg::dds_::ParticipantEntitiesInfo_", false, null);
            var topic = peer.topic("ros_discovery_info", type);
            Qos qos = Qos.reliable().transientLocal().keepAll();
            byte[] hash = ("typehash=RIHS01_" + "0".repeat(64) + ";").getBytes(StandardCharsets.US_ASCII);
            var readersByGidLength = Map.of(24, peer.reader(topic, qos), 16, peer.reader(topic, qos.userData(hash)));
            ros.node("second");

            readersByGidLength.forEach((gidLength, reader) -> {
                String payload;
                do {
                    payload = next(reader, view -> view.getStringWithoutLengthAscii(0, view.capacity()));
                    assertThat(payload.indexOf('/', 4 + gidLength)).isEqualTo(4 + gidLength + 2 * Integer.BYTES);
                } while (!payload.contains("second"));
            });
        }
    }

    @Test
    void forgetsWhatIsClosed() {
        Ros ros = system.open();
        Node first = ros.node("twin");
        var publisher = ros.node("twin").publisher("imu", Imu.TYPE, QosProfiles.DEFAULT);
        Graph graph = system.open().graph();
        eventually(() -> assertThat(graph.nodes()).containsExactly("/twin", "/twin"));
        eventually(() -> assertThat(graph.topics()).containsKey("/imu"));

        publisher.close();
        eventually(() -> assertThat(graph.topics()).doesNotContainKey("/imu"));
        first.close();
        eventually(() -> assertThat(graph.nodes()).containsExactly("/twin"));
        ros.close();
        eventually(() -> assertThat(graph.nodes()).isEmpty());
        eventually(() -> assertThat(graph.services()).isEmpty());
    }

    @Test
    void aNodeDescribesTheTypesThatItUses() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("sensor");
        node.publisher("imu", Imu.TYPE, QosProfiles.DEFAULT);
        system.spin(ros, node);
        Ros asker = system.open();
        var client = asker.node("asker").client("/sensor/get_type_description", GetTypeDescription.TYPE);
        eventually(() -> assertThat(asker.graph().publishers("/imu")).hasSize(1));
        GraphEndpoint imu = asker.graph().publishers("/imu").getFirst();
        var request = new GetTypeDescriptionRequest();
        request.typeName = imu.type();
        request.typeHash = imu.typeHash().orElseThrow();

        TypeDescription description = client.call(request, PATIENCE).typeDescription;

        assertThat(description.typeDescription.typeName).isEqualTo("sensor_msgs/msg/Imu");
        assertThat(description.referencedTypeDescriptions)
                .extracting(type -> type.typeName)
                .containsExactly(
                        "builtin_interfaces/msg/Time",
                        "geometry_msgs/msg/Quaternion",
                        "geometry_msgs/msg/Vector3",
                        "std_msgs/msg/Header");

        request.typeHash = "RIHS01_" + "0".repeat(64);
        GetTypeDescriptionResponse unknown = client.call(request, PATIENCE);
        assertThat(unknown.successful).isFalse();
        assertThat(unknown.failureReason).isNotEmpty();
    }

    /** The hashes are those that ROS's own generator gives. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            srv/AddTwoInts,            srv,      e118de6bf5eeb66a2491b5bda11202e7b68f198d6f67922cf30364858239c81a
            action/Fibonacci,          action,   9508051da1ea4658de144b09bd0690ff3de52104683d847aed764d2915906f51
            action/Fibonacci_SendGoal, implicit, d1a57fb2a4afe8c21e34fb10db206f16ce6729b28531141472df92277c55b557
            """)
    void aNodeDescribesItsServicesAndActionsByTheirOwnHashes(String name, String encoding, String hash)
            throws Exception {
        Ros ros = system.open();
        Node server = ros.node("server");
        server.service("add", AddTwoInts.TYPE, _ -> new AddTwoIntsResponse());
        server.actionServer("count", Fibonacci.TYPE, _ -> {});
        Node client = ros.node("client");
        client.client("add", AddTwoInts.TYPE);
        client.actionClient("count", Fibonacci.TYPE);
        system.spin(ros, server, client, ros.node("neither"));
        Node asker = system.open().node("asker");
        var request = new GetTypeDescriptionRequest();
        request.typeHash = "RIHS01_" + hash;

        for (String node : List.of("/server", "/client", "/neither")) {
            var response = asker.client(node + "/get_type_description", GetTypeDescription.TYPE)
                    .call(request, PATIENCE);

            assertThat(response.successful).as(node).isEqualTo(!node.equals("/neither"));
            if (response.successful) {
                assertThat(response.typeDescription.typeDescription.typeName).isEqualTo("example_interfaces/" + name);
                assertThat(response.typeSources.getFirst().encoding).isEqualTo(encoding);
                assertThat(response.typeSources)
                        .filteredOn(source -> source.typeName.contains("/msg/"))
                        .isNotEmpty()
                        .allMatch(source -> !source.rawFileContents.isEmpty());
            }
        }
    }
}
