package dev.gyre.internal.cli.shapes;

import dev.gyre.internal.cli.common.CommandFailure;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** How the suite's options write their values. */
final class Values {
    private Values() {}

    static int inRange(String option, int value, int min, int max) {
        if (value < min || value > max) {
            throw CommandFailure.badInput("%s must be from %d to %d, not %d".formatted(option, min, max, value));
        }
        return value;
    }

    static int atLeast(String option, int value, int min) {
        if (value < min) {
            throw CommandFailure.badInput("%s must be %d or more, not %d".formatted(option, min, value));
        }
        return value;
    }

    static Duration millis(String option, int value) {
        return Duration.ofMillis(atLeast(option, value, 0));
    }

    static CommandFailure notOneOf(String option, String choices, String value) {
        return CommandFailure.badInput("%s must be %s, not '%s'".formatted(option, choices, value));
    }

    /** Names for several topics or instances: BLUE, BLUE1, BLUE2 and so on. */
    static List<String> numbered(String name, int count) {
        return IntStream.range(0, count).mapToObj(i -> i == 0 ? name : name + i).toList();
    }
}
