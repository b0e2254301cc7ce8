package dev.gyre.internal.bench.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One contender's turn at a scenario.
 *
 * @param seconds the seconds that count, which are those after the warm-up
 * @param allocatedBytesPerSample that of the end which allocated more, or null for a contender without a Java heap
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Run(
        Scenario scenario,
        String contender,
        List<Second> seconds,
        @Nullable Double allocatedBytesPerSample) {
    /** What the measuring end printed for one second. A throughput has no times. */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    record Second(double samplesPerSecond, double p50Us, double p99Us) {}

    Run {
        if (seconds.isEmpty()) {
            throw new IllegalStateException(contender + " moved no samples in " + scenario.title());
        }
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
