package dev.gyre.internal.bench.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.bench.report.Run.Second;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.util.List;

/** {@code gyre perf} on one transport. */
record GyreContender(String transport) implements Contender {
    /** The lines to pass over once samples flow. The first is of only part of a second. */
    private static final int WARM_UP_LINES = 3;

    private static final int MAX_SECONDS = 120;

    /** The contender that {@code --transport auto} stands for on this host. */
    static GyreContender automatic() {
        try (var network = new Network()) {
            Program alone = network.start(Commands.gyre("perf pong --json --duration 0.1"));
            alone.awaitExit();
            return new GyreContender(
                    alone.jsonLines().getLast().required("transport").asText());
        }
    }

    @Override
    public String name() {
        return "Gyre, " + transport;
    }

    @Override
    public Run run(Network network, Scenario scenario, int seconds) {
        Program other = start(network, scenario, scenario.isRoundTrip() ? "pong" : "pub");
        Program measurer = start(network, scenario, scenario.isRoundTrip() ? "ping" : "sub");
        measurer.await("enough seconds", program -> measured(program).size() >= seconds);
        List<Second> measured = measured(measurer);
        double allocated = Math.max(allocation(measurer.terminate()), allocation(other.terminate()));
        return new Run(scenario, name(), measured, allocated);
    }

    private Program start(Network network, Scenario scenario, String role) {
        return network.start(Commands.gyre("perf %s --size %d --transport %s --no-shm --json --duration %d"
                .formatted(role, scenario.size(), transport, MAX_SECONDS)));
    }

    private static List<Second> measured(Program program) {
        return program.jsonLines().stream()
                .dropWhile(line -> line.required("samples").asLong() == 0)
                .skip(WARM_UP_LINES)
                .map(GyreContender::second)
                .toList();
    }

    private static Second second(JsonNode line) {
        return new Second(
                line.required("samples_per_s").asDouble(),
                line.path("p50_us").asDouble(),
                line.path("p99_us").asDouble());
    }

    private static double allocation(Program program) {
        return program.summary().required("allocated_bytes_per_sample").asDouble();
    }
}
