package dev.gyre.internal.bench.scaling;

import static dev.gyre.internal.bench.scaling.Findings.figure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.util.List;

/** The first thousand samples between two new JVMs, with and without the warm-up. */
final class Start {

    private Start() {}

    static void measure(Findings findings, boolean isShort) {
        int turns = isShort ? 1 : 5;
        findings.section(
                "The start",
                """
            A new JVM subscribes, and then a new JVM publishes 1,000 samples at 1 kHz, both with default options and at
            ordinary priority. Latency is one way, from when a sample was due. The time to the first sample runs from
            the launch of the publishing JVM, and from its `Participant.open`, to the other's handler, so it includes
            the publisher's [warm-up](../docs/api.md#warming-up). Memory is what is resident after the last sample, with
            the serial collector and the default heap. Each row has %d turns.
            """.formatted(turns),
                "Path",
                "Warm-up",
                "First, µs",
                "p50, µs",
                "p99, µs",
                "Worst, µs",
                "From launch, ms",
                "From open, ms",
                "Publisher, MiB",
                "Subscriber, MiB");
        for (Route route : Route.values()) {
            findings.attempt(route.label + ": the start", () -> {
                for (int i = 0; i < 2 * turns; i++) {
                    boolean isWarm = i % 2 == 1;
                    findings.record(series(route, isWarm), run(route, isWarm));
                }
                List.of(false, true).forEach(isWarm -> report(findings, route, isWarm));
            });
        }
    }

    private static JsonNode run(Route route, boolean isWarm) {
        try (var network = new Network()) {
            Program subscriber = network.start(command(route, false, isWarm));
            Answers.await(subscriber, 0);
            long launchNs = System.nanoTime();
            JsonNode sent = network.start(command(route, true, isWarm)).summary();
            var received = (ObjectNode) subscriber.summary();
            long firstNs = received.remove("first_ns").asLong();
            return received.put("from_launch_ms", (firstNs - launchNs) / 1e6)
                    .put("from_open_ms", (firstNs - sent.required("open_ns").asLong()) / 1e6)
                    .put("publisher_mib", sent.required("publisher_mib").asDouble());
        }
    }

    private static List<String> command(Route route, boolean isSender, boolean isWarm) {
        return Commands.java(Starter.class.getName(), route + " " + isSender + " " + isWarm);
    }

    private static void report(Findings findings, Route route, boolean isWarm) {
        String series = series(route, isWarm);
        findings.row(
                route.label,
                isWarm ? "with" : "without",
                figure(findings.median(series, "first_us")),
                figure(findings.median(series, "p50_us")),
                findings.spread(series, "p99_us"),
                figure(findings.median(series, "max_us")),
                figure(findings.median(series, "from_launch_ms")),
                figure(findings.median(series, "from_open_ms")),
                figure(findings.median(series, "publisher_mib")),
                figure(findings.median(series, "subscriber_mib")));
    }

    private static String series(Route route, boolean isWarm) {
        return "start/" + route + (isWarm ? "/WARM" : "/COLD");
    }
}
