package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            a a true
            a A false
            * '' true
            a*c abbc true
            a*c abcb false
            ? 🤖 true
            ? '' false
            [a-c]x bx true
            [!a-c]x bx false
            []] ] true
            a\\b* ab true
            a.* ab false
            * * false
            a* a? false
            """)
    void matchesAsFnmatchDoes(String a, String b, boolean expected) {
        assertThat(Partitions.match(a, b)).isEqualTo(expected);
        assertThat(Partitions.match(b, a)).isEqualTo(expected);
    }

    @Test
    @Timeout(60)
    void manyStarsDoNotTakeExponentialTime() {
        assertThat(Partitions.match("a*".repeat(100) + "b", "a".repeat(1000))).isFalse();
    }
}
