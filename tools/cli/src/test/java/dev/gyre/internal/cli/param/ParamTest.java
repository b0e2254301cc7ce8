package dev.gyre.internal.cli.param;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.cli.watch.Run;
import dev.gyre.internal.cli.watch.Scene;
import dev.gyre.internal.ros2.names.ParameterText;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.NodeParameter;
import dev.gyre.ros2.ParameterRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ParamTest {
    private static final String PATIENT = " --timeout 60";

    @RegisterExtension
    final Scene scene = new Scene();

    @TempDir
    Path directory;

    @Test
    void listsGetsAndDescribes() {
        Node motor = spinning("motor");
        motor.parameter(
                "pid.p", 0.5, ParameterRules.none().description("gain\033c").range(0.0, 2.0));
        motor.parameter("urdf", "<a>\n\t\033c</a>");
        motor.parameter("key", new byte[] {1, -1});
        spinning("_hidden");

        Run all = scene.run(new ListCommand(), "--param-type --filter p|k" + PATIENT);
        Run text = scene.run(new GetCommand(), "motor urdf" + PATIENT);
        Run json = scene.run(new GetCommand(), "/motor key --json" + PATIENT);
        Run described = scene.run(new DescribeCommand(), "/motor pid.p none" + PATIENT);
        Run missing = scene.run(new GetCommand(), "/motor none" + PATIENT);

        assertThat(all.succeeds().output()).isEqualTo("/motor:\n  key (type: byte array)\n  pid.p (type: double)\n");
        assertThat(text.succeeds().output())
                .startsWith("String value is: <a>\n\t")
                .doesNotContain("\033");
        assertThat(json.succeeds().json().getFirst().get("value")).isEqualTo(Run.parse("[1, 255]"));
        assertThat(described.endsWith(1).output())
                .contains("Parameter name: pid.p\n  Type: double\n", "    Max value: 2.0\n")
                .doesNotContain("\033");
        assertThat(missing.endsWith(1).errors()).contains("/motor has no parameter none");
    }

    @Test
    void setsOrSaysWhyNot() {
        Node motor = spinning("motor");
        var speed = motor.parameter("speed", 0.5);
        var gears = motor.parameter("gears", new long[] {1});

        Run negative = scene.run(new SetCommand(), "/motor speed -1.5" + PATIENT);
        Run empty = scene.run(new SetCommand(), "/motor gears []" + PATIENT);
        Run integer = scene.run(new SetCommand(), "/motor speed 2" + PATIENT);

        assertThat(negative.succeeds().output()).isEqualTo("Set parameter successful\n");
        assertThat(integer.endsWith(1).errors()).contains("is of type double, not integer");
        empty.succeeds();
        assertThat(speed.get()).isEqualTo(-1.5);
        assertThat(gears.get()).isEmpty();
        assertThat(scene.run(new SetCommand(), "/motor gears [1,a]").endsWith(2).errors())
                .contains("must have one type");
    }

    @Test
    void whatIsNoOtherValueIsTheStringAsTyped() {
        for (String text : List.of("", "y", "a: b", "red #2", "#fff", " a ", "{", "*", "null", "it's")) {
            assertThat(ParameterText.parse(text)).contains(text);
        }
        assertThat(ParameterText.parse("'42'")).contains("42");
        assertThat(ParameterText.parse("!!str on")).contains("on");
        assertThat(ParameterText.parse("True")).contains(true);
    }

    @Test
    void aDumpLoadsAgainWithEveryValueAndType() throws IOException {
        Map<String, Object> values = Map.of(
                "words", new String[] {"inf", "NaN", "y", "on", "010", "1e3", "", "a: b #c", "é\n\033", "null"},
                "reals", new double[] {1e-7, 2, 1e21, Double.NaN, Double.NEGATIVE_INFINITY},
                "a", true,
                "a.b", Long.MIN_VALUE,
                "c.d.y", new byte[] {0, -1},
                "c.e", new boolean[] {false});
        Node source = spinning("source");
        values.forEach(source::parameter);
        source.parameter("serial", "A", ParameterRules.none().readOnly());
        String dump =
                scene.run(new DumpCommand(), "/source" + PATIENT).succeeds().output();
        Path file = Files.writeString(directory.resolve("dump.yaml"), dump);

        assertThat(dump).contains("    c:\n      d:\n");
        Map<String, ?> read = ParameterText.read(file, "/source", false);
        values.forEach((name, value) -> assertThat(
                        ParameterText.read(file, "/source", false).get(name).orElseThrow())
                .isEqualTo(value));
        assertThat(read).hasSize(values.size() + 2);
        assertThat(scene.run(new LoadCommand(), "/source " + file + PATIENT)
                        .succeeds()
                        .output())
                .contains("Set parameter serial successful: it has that value already");
    }

    @Test
    void loadsWhatItCanOfWhatIsForTheNode() throws IOException {
        Node motor = spinning("motor");
        List<NodeParameter<?>> parameters = new ArrayList<>();
        parameters.add(motor.parameter("speed", 0.5));
        parameters.add(motor.parameter("key", new byte[0]));
        parameters.add(motor.parameter("mode", "slow"));
        Path file = Files.writeString(directory.resolve("all.yaml"), """
                /**:
                  ros__parameters: {speed: 1.0, unknown: 1}
                motor:
                  ros__parameters:
                    key:
                    - !!binary |
                      AQ==
                    - !!binary |
                      /w==
                other:
                  ros__parameters: {mode: fast}
                """);

        scene.run(new LoadCommand(), "motor --no-use-wildcard " + file + PATIENT)
                .succeeds();
        assertThat(parameters.getFirst().get()).isEqualTo(0.5);
        Run all = scene.run(new LoadCommand(), "motor " + file + PATIENT).endsWith(1);

        assertThat(all.errors()).contains("Set parameter unknown failed", "refused 1 of 3");
        assertThat(parameters.stream().<Object>map(NodeParameter::get))
                .containsExactly(1.0, new byte[] {1, -1}, "slow");
        assertThat(scene.run(new LoadCommand(), "none --no-use-wildcard " + file)
                        .endsWith(2)
                        .errors())
                .contains("has no parameters for /none");
    }

    @Test
    void saysWhyThereIsNoAnswer() {
        Run absent = scene.run(new GetCommand(), "/absent speed --timeout 0.2");
        Run stopped = scene.run(new GetCommand(), "/absent speed" + PATIENT).signal();

        assertThat(absent.endsWith(1).errors()).contains("the node /absent was not found");
        assertThat(stopped.endsWith(1).errors()).contains("stopped before /absent answered");
        scene.run(new GetCommand(), "/1bad speed").endsWith(2);
    }

    private Node spinning(String name) {
        Node node = scene.ros().node(name, NodeOptions.defaults());
        Thread.ofPlatform().daemon().start(scene.ros().executor(node)::spin);
        return node;
    }
}
