package dev.gyre.internal.bench.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.bench.report.Run.Second;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.util.List;
import java.util.function.Function;

/**
 * Two processes that take the options of {@code gyre perf} and print its JSON, so that all get the same treatment.
 *
 * @param transport what both must say that they used
 * @param command the start of the command for a role
 */
record PerfPair(String contender, String transport, Function<String, List<String>> command) {
    private static final int UDP_WARM_UP_SECONDS = 2;
    /** Code that is not yet compiled would show far more here. */
    private static final int SHARED_WARM_UP_SECONDS = 6;

    private static final int MAX_SECONDS = 120;

    Run run(Network network, Scenario scenario, int seconds) {
        Program other = start(network, scenario, scenario.isRoundTrip() ? "pong" : "pub", 0);
        Program measurer = start(network, scenario, scenario.isRoundTrip() ? "ping" : "sub", 1);
        measurer.await("enough seconds", program -> measured(program, scenario).size() >= seconds);
        List<Second> measured = measured(measurer, scenario);
        double allocated = Math.max(allocation(measurer.terminate()), allocation(other.terminate()));
        return new Run(scenario, contender, measured, allocated);
    }

    private Program start(Network network, Scenario scenario, String role, int end) {
        String options =
                "--size %d --warm-up %d --duration %d".formatted(scenario.size(), warmUp(scenario), MAX_SECONDS);
        String pinning = scenario.sharesMemory() ? " --cpu " + Machine.twoCpus().get(end) : "";
        return network.start(Commands.withWords(command.apply(role), options + pinning));
    }

    private double allocation(Program program) {
        JsonNode summary = program.summary();
        if (!summary.required("transport").asText().equals(transport)) {
            throw new IllegalStateException("Expected the transport " + transport + " from " + program);
        }
        return summary.required("allocated_bytes_per_sample").asDouble();
    }

    private static int warmUp(Scenario scenario) {
        return scenario.sharesMemory() ? SHARED_WARM_UP_SECONDS : UDP_WARM_UP_SECONDS;
    }

    /** The first line with samples is of only part of a second, so it does not count towards the warm-up. */
    private static List<Second> measured(Program program, Scenario scenario) {
        return program.jsonLines().stream()
                .dropWhile(line -> line.required("samples").asLong() == 0)
                .skip(1L + warmUp(scenario))
                .map(PerfPair::second)
                .toList();
    }

    private static Second second(JsonNode line) {
        return new Second(
                line.required("samples_per_s").asDouble(),
                line.path("p50_us").asDouble(),
                line.path("p99_us").asDouble());
    }
}
