package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import constructs.Everything;
import constructs.Optionals;
import dev.gyre.cdr.spi.Schema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sensor_msgs.msg.JointState;

class NotationTest {
    private static Map<String, Object> roundTrip(Schema schema, Notation notation, String text) {
        var type = TreeType.of(schema);
        return Trees.of(view(type, encode(type, notation.parse(text), XCDR2)));
    }

    @Test
    void aSampleIsOneLineOfJsonOrABlockOfYaml() {
        Map<String, Object> sample =
                roundTrip(JointState.SCHEMA, Notation.YAML, "{name: [hip, no], position: [1, .nan]}");
        assertThat(Notation.JSON.format(sample)).isEqualTo("""
                {"header":{"stamp":{"sec":0,"nanosec":0},"frame_id":""},"name":["hip","no"],\
                "position":[1.0,"NaN"],"velocity":[],"effort":[]}""");
        assertThat(Notation.YAML.format(sample)).isEqualTo("""
                header:
                  stamp:
                    sec: 0
                    nanosec: 0
                  frame_id: ""
                name:
                - hip
                - 'no'
                position:
                - 1.0
                - .NaN
                velocity: []
                effort: []
                """);
    }

    @Test
    void floatsThatAreNotFiniteHaveYamlsOwnSpelling() {
        assertThat(Notation.YAML.format(
                        Map.of("ranges", List.of(0.1f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN))))
                .isEqualTo("ranges:\n- 0.1\n- .inf\n- -.inf\n- .NaN\n");
    }

    @Test
    void anExponentHasTheSignThatOlderYamlNeeds() {
        assertThat(Notation.YAML.format(List.of(1e10, 1e-10, 1e10f))).isEqualTo("- 1.0E+10\n- 1.0E-10\n- 1.0E+10\n");
    }

    @Test
    void textCannotDriveATerminalAndComesBackTheSame() {
        String text = "\0\033\r\n\177\u0085\u009b\u061c\u2028\u202e\u2066\ufeff\ufffd" + Character.toString(0xe0001);
        for (Notation notation : Notation.values()) {
            String written = notation.format(Map.of("data", text));

            assertThat(written).matches("[ -~]+\n?");
            assertThat(notation.parse(written)).containsEntry("data", text);
        }
    }

    @Test
    void aHeaderCanBeStampedWithTheTimeOfWriting() {
        long before = System.currentTimeMillis() / 1000;
        var header = (Map<?, ?>)
                roundTrip(JointState.SCHEMA, Notation.YAML, "header: auto").get("header");

        assertThat((Long) ((Map<?, ?>) header.get("stamp")).get("sec"))
                .isBetween(before, System.currentTimeMillis() / 1000);
    }

    @Test
    void anOptionalMemberWithNoValueIsAbsent() {
        assertThat(roundTrip(Optionals.SCHEMA, Notation.YAML, "{real: , text: a}"))
                .containsEntry("text", "a")
                .doesNotContainKey("real");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.10", "010", "no", "2001-01-01", "1e3", "12:30"})
    void unquotedYamlStaysTextInAString(String text) {
        assertThat(roundTrip(std_msgs.msg.String.SCHEMA, Notation.YAML, "\uFEFFdata: " + text + "\r\n"))
                .containsEntry("data", text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            YAML | {ofset: 1}                                   | has no member 'ofset'; it has offset,
            YAML | {offset: 256}                                | Everything.offset needs an integer from 0 to 255, not '256'
            YAML | {offset: }                                   | Everything.offset has no value
            JSON | {"collections": null}                        | Everything.collections has no value
            YAML | {offset: [1, 2]}                             | Everything.offset needs a single value, not a list of 2
            YAML | {collections: {floats: [1, 1e39]}}           | collections.floats[1] needs a number that fits 32 bits
            YAML | {collections: {grid: [[1, 2, 3], [4]]}}      | collections.grid needs a list of 3, not a list of 1
            YAML | {collections: {colors: [PINK]}}              | needs one of [GREEN, RED, BLUE, ULTRAVIOLET], not 'PINK'
            YAML | {collections: {letters: [a, b, c, d, e, f]}} | letters holds at most 5 elements
            YAML | {mutables: [{loose: {number: 1, text: a}}]}  | mutables[0].loose is a union
            YAML | {offset: 1, offset: 2}                       | line 1, column 13: found duplicate key offset
            YAML | 3                                            | a sample needs a mapping
            JSON | {"collections": {"names": [1]}}              | names[0] needs a string, not 1
            JSON | {"offset": 1.5}                              | needs an integer
            JSON | {"offset": }                                 | line 1, column 12
            """)
    void aMistakeIsNamedWithItsPlace(Notation notation, String text, String message) {
        assertThatThrownBy(() -> roundTrip(Everything.SCHEMA, notation, text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }
}
