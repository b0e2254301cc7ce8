package dev.gyre.internal.ros2.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ArgumentsTest {
    private static final NodeName ARM = new NodeName("/robot_a", "arm");

    private static Arguments ros(String line) {
        return Arguments.parse(List.of(("--ros-args " + line).split(" ")));
    }

    @Test
    void leavesTheProgramItsOwnArguments() {
        Arguments arguments =
                Arguments.parse(List.of("a -- --ros-args -r x:=y -- -r b --ros-args --ros-args -e /cell".split(" ")));
        assertThat(arguments.remaining()).containsExactly("a", "--", "-r", "b");
        assertThat(arguments.topic("x", ARM)).isEqualTo("/robot_a/y");
        assertThat(arguments.enclave()).isEqualTo("/cell");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            -r x:=y,                  /robot_a/y,     /robot_a/y
            --remap /robot_a/x:=/y,   /y,             /y
            -r /x:=y,                 /robot_a/x,     /robot_a/x
            -r x:=~/y,                /robot_a/arm/y, /robot_a/arm/y
            -r x:=y -r x:=z -r y:=z,  /robot_a/y,     /robot_a/y
            -r leg:x:=y -r arm:x:=z,  /robot_a/z,     /robot_a/z
            -r rostopic://x:=y,       /robot_a/y,     /robot_a/x
            -r arm:rosservice:///robot_a/x:=y, /robot_a/x, /robot_a/y
            -r arm:/robot_a/x:=/{node}, /arm,         /arm
            """)
    void remapsByTheFirstRuleThatMatches(String line, String topic, String service) {
        assertThat(ros(line).topic("x", ARM)).isEqualTo(topic);
        assertThat(ros(line).service("x", ARM)).isEqualTo(service);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            --,                       '',   /arm
            --,                       cell, /cell/arm
            -r __ns:=/,               cell, /arm
            -r __name:=leg -r __node:=hip, '', /leg
            -r hip:__node:=leg,       '',   /arm
            -r arm:__ns:=/old -r leg:__ns:=/new -r arm:__node:=leg, '', /new/leg
            """)
    void remapsTheNameAndThenTheNamespace(String line, String namespace, String fullName) {
        assertThat(ros(line).nodeName("arm", namespace).fullName()).isEqualTo(fullName);
    }

    @Test
    void aNodesOwnArgumentsTakePrecedence() {
        Arguments joined = ros("-r x:=own -p a:=1 --enable-rosout-logs --log-level debug")
                .over(ros("-r x:=all -r y:=all -p a:=2 -p b:=2 --disable-rosout-logs --disable-stdout-logs -e /cell"
                        + " --log-level warn"));
        assertThat(joined.topic("x", ARM)).isEqualTo("/robot_a/own");
        assertThat(joined.topic("y", ARM)).isEqualTo("/robot_a/all");
        assertThat(joined.parameters(ARM)).isEqualTo(Map.of("a", 1L, "b", 2L));
        assertThat(joined.logsToRosout()).isTrue();
        assertThat(joined.logsToConsole()).isFalse();
        assertThat(joined.enclave()).isEqualTo("/cell");
        assertThat(joined.logLevel("arm")).contains(Level.DEBUG);
    }

    @Test
    void aLoggerInheritsItsLevel() {
        Arguments arguments = ros("--log-level FATAL --log-level robot_a:=debug --log-level robot_a.arm:=Warn");
        assertThat(arguments.logLevel("robot_a.arm")).contains(Level.WARNING);
        assertThat(arguments.logLevel("robot_a.leg")).contains(Level.DEBUG);
        assertThat(arguments.logLevel("robot_ab")).contains(Level.ERROR);
    }

    @Test
    void flagsForTheLoggingLibraryChangeNothing() {
        Arguments arguments = ros("--log-config-file x --log-file-name y --disable-external-lib-logs");
        assertThat(arguments.remaining()).isEmpty();
        assertThat(arguments.enclave()).isEqualTo("/");
        assertThat(arguments.logLevel("arm")).isEmpty();
        assertThat(arguments.logsToConsole()).isTrue();
        assertThat(arguments.logsToRosout()).isTrue();
    }

    static Stream<Object[]> typedValues() {
        return Stream.of(new Object[][] {
            {"y", true},
            {"Off", false},
            {"tRue", "tRue"},
            {"-42", -42L},
            {"010", 8L},
            {"0x1F", 31L},
            {"09", 9.0},
            {"9223372036854775808", 0x1p63},
            {"1e3", 1000.0},
            {".5", 0.5},
            {"0x1.8", 1.5},
            {"-.inf", Double.NEGATIVE_INFINITY},
            {"nan", Double.NaN},
            {"1e999", "1e999"},
            {"1f", "1f"},
            {"1_000", "1_000"},
            {"null", "null"},
            {"'1'", "1"},
            {"''", ""},
            {"!!str true", "true"},
            {"http://host:80/a:=b", "http://host:80/a:=b"},
            {"!!binary AQID", new byte[] {1, 2, 3}},
            {"[true, no]", new boolean[] {true, false}},
            {"[1, 2]", new long[] {1, 2}},
            {"[1.0, 2e0]", new double[] {1, 2}},
            {"[a, '2']", new String[] {"a", "2"}}
        });
    }

    @ParameterizedTest
    @MethodSource("typedValues")
    void typesAValueAsRosDoes(String yaml, Object expected) {
        Arguments arguments = Arguments.parse(List.of("--ros-args", "-p", "pid.gain:=" + yaml));
        assertThat(arguments.parameters(ARM).get("pid.gain")).isEqualTo(expected);
    }

    @Test
    void aParametersNodeIsInTheRootNamespace() {
        Arguments arguments = ros("-p a:=1 --param arm:a:=2 -p leg:a:=3");
        assertThat(arguments.parameters(new NodeName("/", "arm"))).isEqualTo(Map.of("a", 2L));
        assertThat(arguments.parameters(ARM)).isEqualTo(Map.of("a", 1L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -r                 | needs a value
            -r a=b             | from:=to
            -r a:=             | must not be empty
            -r /a/*:=b         | position 3
            -r a:=\\1          | position 0
            -r __ns:=robot     | must start with
            -r __node:=a/b     | position 1
            -r __nodes:=a      | special names
            -r a/b:x:=y        | node name
            -p a               | name:=value
            -p a..b:=1         | joined by dots
            -p a:=             | needs one value
            -p a:=[1,2.5]      | 1 is an integer and 2.5 is a double
            -p a:=[[1]]        | expected a boolean
            -p a:=[1           | not valid YAML
            -e cell            | must start with
            --log-level loud   | the levels are
            --log-level :=info | [logger:=]level
            --params-file none.yaml | no such file
            a:=b               | put -r before
            --verbose          | end the ROS arguments
            """)
    void refusesAndNamesTheArgument(String line, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ros(line))
                .withMessageContainingAll(line, cause)
                .withMessageNotContaining("\n");
    }
}
