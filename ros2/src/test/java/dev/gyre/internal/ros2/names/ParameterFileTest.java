package dev.gyre.internal.ros2.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterFileTest {
    private static final NodeName ARM = new NodeName("/robot_a", "arm");

    private static final String FILE = """
            # Réglages
            /**:
              ros__parameters:
                rate: 10
                label: épaule
            robot_a:
              arm:
                ros__parameters:
                  rate: 1000
                  pid:
                    gains: {p: 1.5}
              leg:
                ros__parameters:
                  joints: []
            """;

    private static final Map<String, Object> OF_ARM = Map.of("rate", 1000L, "label", "épaule", "pid.gains.p", 1.5);

    @TempDir
    Path directory;

    private String save(String text, Charset charset) throws IOException {
        return Files.writeString(directory.resolve("robot.yaml"), text, charset).toString();
    }

    private Arguments load(String text, Charset charset) throws IOException {
        return Arguments.parse(List.of("--ros-args", "--params-file", save(text, charset)));
    }

    private Arguments load(String text) throws IOException {
        return load(text, StandardCharsets.UTF_8);
    }

    @Test
    void readsTheSameHoweverItWasSaved() throws IOException {
        String fromWindows = "\uFEFF" + FILE.replace("\n", "\r\n");
        assertThat(load(FILE).parameters(ARM)).isEqualTo(OF_ARM);
        assertThat(load("---\n" + FILE + "---\n").parameters(ARM)).isEqualTo(OF_ARM);
        assertThat(load(fromWindows).parameters(ARM)).isEqualTo(OF_ARM);
        assertThat(load(fromWindows, StandardCharsets.UTF_16LE).parameters(ARM)).isEqualTo(OF_ARM);
    }

    @Test
    void theLastSettingWins() throws IOException {
        String file = save(FILE, StandardCharsets.UTF_8);
        Arguments arguments =
                Arguments.parse(List.of("--ros-args", "-p", "label:=x", "--params-file", file, "-p", "rate:=5"));
        assertThat(arguments.parameters(ARM)).containsEntry("label", "épaule").containsEntry("rate", 5L);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            /**,             true
            /*,              false
            /*/*,            true
            /**/arm,         true
            /robot_a/**/arm, true
            /robot_a/*/arm,  false
            robot_a/arm,     true
            arm,             false
            /robot_a,        false
            """)
    void choosesNodesByPattern(String pattern, boolean applies) throws IOException {
        assertThat(load(pattern + ": {ros__parameters: {a: 1}}").parameters(ARM))
                .isEqualTo(applies ? Map.of("a", 1L) : Map.of());
    }

    @Test
    void anEmptyListStopsOnlyItsOwnNode() throws IOException {
        Arguments arguments = load(FILE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> arguments.parameters(new NodeName("/robot_a", "leg")))
                .withMessageContaining("robot.yaml: line 14: an empty list");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            arm:%n  rate: 1                          | line 2: parameters belong under
            arm:%n  ros_parameters:%n    rate: 1     | line 3: parameters belong under
            ros__parameters:%n  rate: 1              | line 1: ros__parameters must be under
            my-arm:%n  ros__parameters: {a: 1}       | line 2: in /my-arm: Invalid node name
            arm:%n  ros__parameters:%n    a:%n    b: 1 | line 3: a value is missing
            arm:%n\tros__parameters: {}              | line 2: not valid YAML
            arm: &a {leg: *a}                        | aliases
            """)
    void refusesWithTheFileAndTheCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> load(text.formatted()))
                .withMessageContainingAll("robot.yaml: ", cause)
                .withMessageNotContaining("\n");
    }

    @Test
    void refusesAnotherEncoding() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> load(FILE, StandardCharsets.ISO_8859_1))
                .withMessageContaining("save it as UTF-8");
    }

    @Test
    void refusesAFilePastTheLimit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> load(FILE + "\n".repeat(ParameterFile.MAX_MEBIBYTES << 20)))
                .withMessageContaining("at most 4 MiB");
    }
}
