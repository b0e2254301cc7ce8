package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import constructs.Everything;
import constructs.Gear;
import dev.gyre.internal.filter.CdrFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterErrorTest {
    private static final List<Object> PARAMETERS = Arrays.asList("5", null, new int[0], Gear.LOW, "%".repeat(257));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                | 1: expected a member or a value but found the end
            ofset = 1                         | 1: constructs::Everything has no member 'ofset'; it has offset, collections, mutables, nothing, last
            offset = lost                     | 10: constructs::Everything has no member 'lost'
            collections.raggeds[0].x = 1      | 24: constructs::Ragged has no member 'x'; it has before, middle, after
            collections.raggeds[0] = 1        | 1: collections.raggeds[0] cannot be compared as a whole; it has before
            offset.x = 1                      | 8: offset has no members
            offset[0] = 1                     | 7: offset is not an array or a sequence
            mutables.name = 'a'               | 9: mutables needs an index
            collections.words[0] = 'a'        | 22: collections.words needs 2 indices
            mutables[-1].name = 'a'           | 10: an index is from 0 to 2147483647
            offset = 'a'                      | 10: cannot compare offset (an integer) with 'a' (a string)
            offset = %0                       | 10: cannot compare offset (an integer) with %0 (a string)
            mutables[0].name = last           | 20: cannot compare mutables[0].name (a string) with last (a real number)
            collections.flags[0] = 1          | 24: cannot compare collections.flags[0] (a boolean) with 1 (an integer)
            collections.letters[0] = 'ab'     | 26: cannot compare collections.letters[0] (a char) with 'ab' (a string)
            mutables[0].gear = collections.colors[0] | 20: cannot compare mutables[0].gear (an enum) with collections.colors[0]
            mutables[0].gear = TOP            | 20: the enum has no literal 'TOP'; it has LOW, HIGH
            collections.colors[0] = %3        | 25: the enum has no literal 'LOW'
            offset LIKE 'a'                   | 1: LIKE needs text, not offset (an integer)
            mutables[0].name LIKE %4          | 23: the pattern is longer than 256 characters
            1 = 1                             | 1: one side of a comparison must be a member
            offset = %1                       | 10: %1 is null
            offset = %2                       | 10: %2 has the type int[], not Number
            offset = %99                      | 10: %99 has no value: the number of parameters is 5
            offset = %100                     | 10: parameters are %0 to %99
            offset = 1x                       | 10: malformed number
            offset = 1e999999999              | 10: 1e999999999 is out of range
            offset = 1e-999999999             | 10: 1e-999999999 is out of range
            offset = 1e99999999999            | 10: 1e99999999999 is out of range
            offset = 'a''                     | 10: the string has no closing quote
            offset = "a"                      | 10: strings take single quotes
            offset = 1; x                     | 11: unexpected ';'
            offset                            | 7: expected a comparison, LIKE or BETWEEN but found the end
            offset NOT = 1                    | 12: expected LIKE or BETWEEN but found '='
            offset BETWEEN 1 OR 2             | 18: expected 'AND' but found 'OR'
            (offset = 1                       | 12: expected ')' but found the end
            offset = 1 ORDER BY last          | 12: expected AND, OR or the end but found 'ORDER'
            """)
    void aMistakeGivesItsPositionAndCause(String expression, String message) {
        assertRefused(expression, "filter expression, position " + message);
    }

    @Test
    @Timeout(20)
    void whatIsTooLongOrTooDeepIsRefusedQuickly() {
        assertRefused("(".repeat(1 << 24), "longer than 16384 characters");
        assertRefused("(".repeat(16_000), "position 66: parentheses and NOT nest more than 64 deep");
        assertRefused("NOT ".repeat(4000), "nest more than 64 deep");
        assertRefused("offset = " + "9".repeat(16_000), "out of range");
        assertRefused("offset = " + "9".repeat(16_000) + "x", "malformed number");
        assertRefused("'".repeat(16_001), "no closing quote");
    }

    @Test
    void aDamagedExpressionCompilesOrGivesAPosition() {
        String good =
                "NOT (collections.grid[1][0] BETWEEN -0x1 AND 2.5e1) OR mutables[0].name LIKE %0 AND last <> 0e-9";
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            int at = random.nextInt(good.length());
            String damaged = good.substring(0, at)
                    + good.charAt(random.nextInt(good.length()))
                    + good.substring(Math.min(good.length(), at + random.nextInt(8)));
            try {
                CdrFilter.of(Everything.TYPE, damaged, PARAMETERS);
            } catch (IllegalArgumentException refused) {
                assertRefused(damaged, "filter expression, position ");
            }
        }
    }

    private static void assertRefused(String expression, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CdrFilter.of(Everything.TYPE, expression, PARAMETERS))
                .withMessageContaining(message);
    }
}
