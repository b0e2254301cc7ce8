package dev.gyre.internal.ros2.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    private static final NodeName ARM = new NodeName("/robot_a", "arm");

    @ParameterizedTest
    @CsvSource(textBlock = """
            /robot_a, joint_states,    /robot_a/joint_states
            /robot_a, /joint_states,   /joint_states
            /robot_a, ~,               /robot_a/arm
            /robot_a, ~/_state,        /robot_a/arm/_state
            /robot_a, {node}/x,        /robot_a/arm/x
            /robot_a, {ns}/x,          /robot_a/x
            /robot_a, /a{namespace}/x, /a/robot_a/x
            /,        chatter,         /chatter
            /,        ~/x,             /arm/x
            """)
    void expands(String namespace, String name, String expected) {
        assertThat(Names.expand(name, new NodeName(namespace, "arm"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',       0, empty
            9lives,   0, digit
            a/1b,     2, digit
            a//b,     2, //
            a/,       1, end with
            /,        0, end with
            a b,      1, ASCII letters
            café,     3, ASCII letters
            a/~,      2, come first
            ~a,       1, followed by
            a/{node,  2, pairs
            a},       1, pairs
            {a/b},    0, pairs
            a/{host}, 2, only substitutions
            1a-b,     0, digit
            """)
    void refusesWithThePositionAndTheRule(String name, int position, String rule) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Names.expand(name, ARM))
                .withMessageContainingAll("'" + name + "' at position " + position + ":", rule);
    }

    @Test
    void limitsTheLengthAfterExpansion() {
        String longest = "x".repeat(247 - "/robot_a/".length());
        assertThat(Names.expand(longest, ARM)).hasSize(247);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Names.expand(longest + "x", ARM))
                .withMessageContaining("at most 247");
    }

    @Test
    void showsInvisibleCharactersOnOneLine() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Names.expand("scan\r\n", ARM))
                .withMessageContaining("'scan<U+000D><U+000A>' at position 4");
    }

    @Test
    void namesANodeAndItsLogger() {
        assertThat(new NodeName("/a/b", "c").fullName()).isEqualTo("/a/b/c");
        assertThat(new NodeName("/a/b", "c").loggerName()).isEqualTo("a.b.c");
        assertThat(new NodeName("/", "c").loggerName()).isEqualTo("c");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            /,   a/b, node name 'a/b' at position 1
            /,   2d,  node name '2d' at position 0
            a,   n,   namespace 'a' at position 0
            /a/, n,   namespace '/a/' at position 2
            /~,  n,   namespace '/~' at position 1
            """)
    void refusesANode(String namespace, String name, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new NodeName(namespace, name))
                .withMessageContaining(message);
    }
}
