package dev.gyre.internal.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.DataReader;
import dev.gyre.Qos;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.ros2.Graph;
import dev.gyre.ros2.GraphEndpoint;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.std_msgs.msg.Int32;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PubTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @Test
    void isANodeWithRosNamesAndHashes() {
        var reader = scene.ros().node("listener").subscription("/robot/total", Int32.TYPE, QosProfiles.DEFAULT);

        Run pub = scene.run(
                new PubCommand(),
                "count std_msgs/msg/Int32 --rate 50 --node counter --ros-args -r __ns:=/robot -r count:=total --",
                "data: 5");
        Graph graph = scene.ros().graph();
        pub.await(() -> graph.publishers("/robot/total").stream()
                .anyMatch(each -> each.node().isPresent()));
        pub.await(() -> reader.waitForData(Duration.ZERO));

        GraphEndpoint publisher = graph.publishers("/robot/total").getFirst();
        assertThat(publisher.node()).contains("/robot/counter");
        assertThat(publisher.typeHash()).isEqualTo(TypeDescriptions.hash(Int32.TYPE));
        assertThat(taken(reader)).isNotEmpty().containsOnly(5);
        assertThat(pub.signal().succeeds().output()).contains("on /robot/total, which has 1 subscriber.");
    }

    @Test
    void everySubscriberThatIsThereGetsItsOnlySample() {
        Node node = scene.ros().node("listener");
        var reliable = node.subscription("count", Int32.TYPE, QosProfiles.DEFAULT);
        var bestEffort = node.subscription("count", Int32.TYPE, QosProfiles.SENSOR_DATA);

        Run pub = scene.run(new PubCommand(), "/count std_msgs/Int32 --once --no-shm --json", "{data: -3}");

        assertThat(pub.succeeds().output())
                .isEqualTo("{\"event\":\"summary\",\"topic\":\"/count\",\"samples\":1,\"subscribers\":2}\n");
        for (var reader : List.of(reliable, bestEffort)) {
            assertThat(reader.waitForData(Run.PATIENCE)).isTrue();
            assertThat(taken(reader)).containsExactly(-3);
        }
    }

    @Test
    void failsIfTooFewSubscribersCome() {
        var reader = scene.ros().node("listener").subscription("count", Int32.TYPE, QosProfiles.DEFAULT);

        Run pub = scene.run(new PubCommand(), "/count std_msgs/Int32 --wait-matching 2 --timeout 0.5");

        assertThat(pub.endsWith(1).errors()).contains("of 2 subscribers on /count");
        assertThat(taken(reader)).isEmpty();
    }

    @Test
    void saysHowManySamplesASlowSubscriberMayHaveMissed() {
        var reader = scene.ros()
                .node("listener")
                .subscription("count", Int32.TYPE, Qos.reliable().keepAll().maxSamples(1));

        Run pub = scene.run(new PubCommand(), "/count std_msgs/Int32 --count 50 --rate 100000 --depth 1 -w 1 --no-shm");
        pub.await(() -> taken(reader).isEmpty() && pub.hasEnded());

        assertThat(pub.succeeds().errors()).containsPattern("replaced \\d+ samples that a subscriber may have missed");
    }

    @Test
    void takesWhatEchoPrints() {
        String names = "[no, 1.10, '', '~', \"a\\e[2Jb\\u202e\\x9b\\x7f\\n\", héllo 🤖]";
        Run first = scene.run(new EchoCommand(), "/first --count 2");
        scene.run(
                        new PubCommand(),
                        "/first sensor_msgs/msg/JointState --rate 100 --wait-matching 1",
                        "{name: " + names + ", position: [.nan, -.inf, 1e300]}\n---\nheader:\n  frame_id: base")
                .succeeds();
        String printed = first.succeeds().output();

        Run second = scene.run(new EchoCommand(), "/second sensor_msgs/JointState --count 2 --json");
        scene.runWithInput(printed, new PubCommand(), "/second sensor_msgs/msg/JointState - --rate 100 -w 1")
                .succeeds();

        List<JsonNode> samples = second.succeeds().json();
        assertThat(samples.getFirst().get("name"))
                .map(JsonNode::textValue)
                .containsExactly("no", "1.10", "", "~", "a\033[2Jb\u202e\u009b\177\n", "héllo 🤖");
        assertThat(samples.getFirst().get("position")).hasToString("[\"NaN\",\"-Infinity\",1.0E300]");
        assertThat(samples.getLast().at("/header/frame_id").asText()).isEqualTo("base");
        assertThat(printed + second.output()).doesNotContain("\033", "\u202e", "\u009b", "\177");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /a geometry_msgs/Twist                  | {linear: {q: 1}} | geometry_msgs/msg/Twist.linear has no member 'q'; it has x, y, z
            /a std_msgs/UInt8                       | data: 256        | UInt8.data needs an integer from 0 to 255, not '256'
            /a std_msgs/String                      | data:            | String.data has no value
            /a geometry_msgs/Twist                  | {linear: {x: }}  | Twist.linear.x has no value
            /a std_msgs/String                      | {data: a         | line 1, column 9
            /a std_msgs/String                      | hello            | needs a mapping
            /a std_msgs/String                      | -                | standard input is empty
            /a std_msgs/Strin                       | {}               | --types
            /a Tank --types /no/such.idl            | {}               | /no/such.idl: no such file
            /a-b std_msgs/String                    | {}               | a-b
            /a std_msgs/String --node 9             | {}               | '9'
            /a std_msgs/String --count 0            | {}               | from 1 to
            /a std_msgs/String --durability forever | {}               | volatile or transient-local
            /a std_msgs/String --ros-args a:=b --   | {}               | put -r before
            """)
    void refusesBadInput(String words, String yaml, String mention) {
        Run pub = scene.run(new PubCommand(), words, yaml).endsWith(2);

        assertThat(pub.errors()).contains(mention);
        assertThat(pub.output()).isEmpty();
    }

    private static List<Integer> taken(DataReader<Int32.View> reader) {
        List<Integer> values = new ArrayList<>();
        reader.poll((number, _) -> values.add(number.data()), 100);
        return values;
    }
}
