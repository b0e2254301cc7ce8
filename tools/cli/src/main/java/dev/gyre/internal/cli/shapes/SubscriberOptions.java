package dev.gyre.internal.cli.shapes;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.CommandFailure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only a subscriber heeds. */
final class SubscriberOptions {
    /** A content filter. */
    record Filter(String expression, List<String> parameters) {}

    @Option(names = "-R", description = "Read samples, and leave them in the history.")
    private boolean leavesSamples;

    @Option(names = "--take-read", description = "Print in the reader's order, not one instance after another.")
    private boolean keepsReaderOrder;

    @Option(names = "--read-period", paramLabel = "MS", description = "The pause after reading. Default: 100.")
    private int periodMs = 100;

    @Option(names = "--time-filter", paramLabel = "MS", description = "The least time between an instance's samples.")
    private int separationMs;

    @Option(names = "--cft", paramLabel = "EXPRESSION", description = "A content filter, such as 'x < 100'.")
    private @Nullable String expression;

    Qos qos(Qos common) {
        return common.minimumSeparation(Values.millis("--time-filter", separationMs));
    }

    Optional<Filter> filter(@Nullable String color) {
        if (color == null) {
            return Optional.ofNullable(expression).map(text -> new Filter(text, List.of()));
        }
        if (expression != null) {
            throw CommandFailure.badInput("a subscriber has one filter: give -c or --cft, not both");
        }
        return Optional.of(new Filter("color = %0", List.of(color)));
    }

    boolean leavesSamples() {
        return leavesSamples;
    }

    boolean keepsReaderOrder() {
        return keepsReaderOrder;
    }

    Duration period() {
        return Values.millis("--read-period", periodMs);
    }
}
