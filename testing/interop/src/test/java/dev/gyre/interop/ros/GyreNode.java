package dev.gyre.interop.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.WriteResult;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import dev.gyre.ros2.ServiceClient;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import dev.gyre.ros2.std_msgs.msg.Header;
import example_interfaces.srv.AddTwoInts;
import example_interfaces.srv.AddTwoIntsRequest;
import example_interfaces.srv.AddTwoIntsResponse;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gyre's side of {@link RosIT}. Its arguments are the namespaces of the peers. */
final class GyreNode {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    private static final int WIDTH = 200;
    private static final int HEIGHT = 150;
    private static final int CLIENTS = 3;
    private static final int CALLS = 10;

    private final List<DataReader<?>> subscriptions = new ArrayList<>();
    private final Node node;

    private GyreNode(Node node) {
        this.node = node;
    }

    public static void main(String[] peers) throws InterruptedException, TimeoutException {
        try (Ros ros = Ros.open(RosOptions.defaults().environment(Map.of()))) {
            Node node = ros.node("node", NodeOptions.defaults().namespace("/gyre"));
            Thread.ofPlatform().daemon().start(ros.executor(node)::spin);
            new GyreNode(node).exchange(List.of(peers), new Scanner(System.in, StandardCharsets.UTF_8));
        }
    }

    private void exchange(List<String> peers, Scanner commands) throws InterruptedException, TimeoutException {
        var description = node.publisher("description", dev.gyre.ros2.std_msgs.msg.String.TYPE, QosProfiles.LATCHED);
        assertThat(description.write(text("outdated"))).isEqualTo(WriteResult.WRITTEN);
        assertThat(description.write(text("latest"))).isEqualTo(WriteResult.WRITTEN);
        var chatter = node.publisher("chatter", dev.gyre.ros2.std_msgs.msg.String.TYPE, QosProfiles.DEFAULT);
        var joints = node.publisher("joint_states", JointState.TYPE, QosProfiles.SENSOR_DATA);
        var images = node.publisher("image", Image.TYPE, QosProfiles.DEFAULT);
        node.service("add_two_ints", AddTwoInts.TYPE, GyreNode::add);
        peers.forEach(this::subscribe);
        var clients = peers.stream()
                .map(peer -> Stream.generate(() -> node.client("/" + peer + "/add_two_ints", AddTwoInts.TYPE))
                        .limit(CLIENTS)
                        .toList())
                .toList();
        while (!subscriptions.stream().allMatch(subscription -> subscription.matched() == 1)
                || !List.of(chatter, joints, images).stream().allMatch(writer -> writer.matched() == peers.size())) {
            Thread.sleep(10);
        }
        OUT.println("matched");

        commands.nextLine();
        assertThat(chatter.write(text("héllo 🤖"))).isEqualTo(WriteResult.WRITTEN);
        assertThat(joints.write(jointState())).isEqualTo(WriteResult.WRITTEN);
        publishImage(images);
        for (int i = 0; i < peers.size(); i++) {
            String peer = peers.get(i);
            node.subscription(
                    "/" + peer + "/description",
                    dev.gyre.ros2.std_msgs.msg.String.TYPE,
                    QosProfiles.LATCHED,
                    (text, _) -> OUT.println(peer + " description " + text.data()));
            callInTurn(peer, clients.get(i));
        }
        commands.nextLine();
    }

    private void subscribe(String peer) {
        subscriptions.add(node.subscription(
                "/" + peer + "/chatter",
                dev.gyre.ros2.std_msgs.msg.String.TYPE,
                QosProfiles.DEFAULT,
                (text, _) -> OUT.println(peer + " chatter " + text.data())));
        subscriptions.add(node.subscription(
                "/" + peer + "/joint_states",
                JointState.TYPE,
                QosProfiles.SENSOR_DATA,
                (joints, _) -> OUT.println(peer + " joint_states " + describe(joints.copyTo(null)))));
        subscriptions.add(node.subscription(
                "/" + peer + "/image",
                Image.TYPE,
                QosProfiles.DEFAULT,
                (image, _) -> OUT.println(peer + " image " + describe(image.copyTo(null)))));
    }

    private static AddTwoIntsResponse add(AddTwoIntsRequest request) {
        var response = new AddTwoIntsResponse();
        response.sum = request.a + request.b;
        return response;
    }

    private static void callInTurn(String peer, List<ServiceClient<AddTwoIntsRequest, AddTwoIntsResponse>> clients)
            throws InterruptedException, TimeoutException {
        int[] rightReplies = new int[CLIENTS];
        var request = new AddTwoIntsRequest();
        request.a = 1234567890123L;
        for (int call = 0; call < CLIENTS * CALLS; call++) {
            request.b = -call;
            long sum = clients.get(call % CLIENTS).call(request, PATIENCE).sum;
            rightReplies[call % CLIENTS] += sum == request.a + request.b ? 1 : 0;
        }
        for (int client = 0; client < CLIENTS; client++) {
            OUT.println(peer + " answered client " + client + " " + rightReplies[client] + " times");
        }
    }

    private static dev.gyre.ros2.std_msgs.msg.String text(String data) {
        var text = new dev.gyre.ros2.std_msgs.msg.String();
        text.data = data;
        return text;
    }

    private static Header header(String frame) {
        var header = new Header();
        header.stamp.sec = 1_700_000_000;
        header.stamp.nanosec = 123_456_789;
        header.frameId = frame;
        return header;
    }

    private static JointState jointState() {
        var joints = new JointState();
        joints.header = header("base_link");
        joints.name = List.of("shoulder", "elbow", "wrist");
        joints.position = new double[] {0.5, -1.25, 3.0};
        joints.effort = new double[] {10.0, -20.5, 0.125};
        return joints;
    }

    private static void publishImage(DataWriter<Image, Image.Builder> images) {
        int size = 3 * WIDTH * HEIGHT;
        try (var loan = images.loan(size + 128)) {
            Image.Builder image = loan.builder();
            image.header().copyFrom(header("camera"));
            var pixels = image.height(HEIGHT)
                    .width(WIDTH)
                    .encoding("rgb8")
                    .step(3 * WIDTH)
                    .data();
            IntStream.range(0, size).forEach(i -> pixels.buffer().putByte(i, pixel(i)));
            pixels.size(size);
            assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
        }
    }

    private static byte pixel(int index) {
        return (byte) (index % 251);
    }

    private static String describe(Header header) {
        return header.stamp.sec + "." + header.stamp.nanosec + " " + header.frameId;
    }

    private static String describe(JointState joints) {
        var line = new StringBuilder(describe(joints.header) + " " + String.join(" ", joints.name));
        for (double[] numbers : List.of(joints.position, joints.velocity, joints.effort)) {
            line.append(" |");
            for (double number : numbers) {
                line.append(String.format(Locale.ROOT, " %.3f", number));
            }
        }
        return line.toString();
    }

    private static String describe(Image image) {
        long right = IntStream.range(0, image.data.length)
                .filter(i -> image.data[i] == pixel(i))
                .count();
        return describe(image.header) + " " + image.width + "x" + image.height + " " + image.encoding + " "
                + image.isBigendian + " " + image.step + " " + right + " of " + image.data.length + " right";
    }
}
