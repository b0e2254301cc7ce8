package dev.gyre.internal.bench.report;

import static dev.gyre.internal.bench.report.Scenario.SMALL;

import dev.gyre.internal.bench.report.Scenario.Medium;
import dev.gyre.internal.bench.scaling.Growth;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Objects;

/** Makes the page and its plots from the raw results in a directory. */
final class Page {
    static final String MACHINE = "machine.md";
    static final String JMH = "jmh.json";

    private Page() {}

    static Results write(Path directory) throws IOException {
        Comparison comparison = new RawResults(directory).read();
        var plots = new Plots(comparison);
        Files.writeString(
                directory.resolve("latency-by-percentile.svg"),
                plots.latencyByPercentile().svg());
        Files.writeString(
                directory.resolve("latency-by-size.svg"), plots.latencyBySize().svg());
        Files.writeString(
                directory.resolve("throughput-by-size.svg"),
                plots.throughputBySize().svg());

        var tables = new Tables(comparison);
        var figures = new HashMap<>(Growth.readRatios(directory));
        String jmhTables = "Not measured.\n";
        if (Files.exists(directory.resolve(JMH))) {
            var jmh = Microbenchmarks.read(directory.resolve(JMH));
            figures.putAll(jmh.medians());
            jmhTables = jmh.tables();
        }
        var results = new Results(comparison, figures);
        String imu = String.join(
                "\n",
                tables.single("Spinning, shared memory", Medium.MEMORY.imu()),
                tables.sleeping("At 1 kHz, shared memory", Medium.MEMORY.imuAt1kHz()),
                tables.sleeping("At 1 kHz, UDP", Medium.LOOPBACK.imuAt1kHz()));
        String touched = tables.single(
                "Round trip, 4 MiB, every byte touched", Medium.MEMORY.touchedRoundTrip(Scenario.LARGEST));
        String ethernet = tables.single("Throughput, 1 MiB, at MTU 1500", Medium.ETHERNET.stream(Scenario.MIB));
        Files.writeString(
                directory.resolve("README.md"),
                template()
                        .replace(
                                "{{data path goals}}\n",
                                new Verdicts(Goals.DATA_PATH, results).table().toString())
                        .replace(
                                "{{other goals}}\n",
                                new Verdicts(Goals.OTHERS, results).table().toString())
                        .replace(
                                "{{bounds}}\n",
                                new Verdicts(Goals.BOUNDS, results).table().toString())
                        .replace("{{imu}}\n", imu)
                        .replace("{{udp}}\n", of(Medium.LOOPBACK, tables) + "\n" + ethernet)
                        .replace("{{shared}}\n", of(Medium.MEMORY, tables) + "\n" + touched)
                        .replace("{{placements}}\n", tables.placements())
                        .replace("{{failures}}\n", tables.failures())
                        .replace("{{jmh}}\n", jmhTables)
                        .replace("{{machine}}\n", Files.readString(directory.resolve(MACHINE)))
                        .replace("{{cyclone}}", Drivers.CYCLONE_CONFIGURATION));
        return results;
    }

    private static String of(Medium medium, Tables tables) {
        return String.join(
                "\n",
                tables.single("Round trip, 64 B", medium.roundTrip(SMALL)),
                tables.tails("The same at %d kHz, µs".formatted(Scenario.RATE / 1000), medium.paced()),
                tables.bySize("Median round trip, µs", medium::roundTrip),
                tables.single("Throughput, 64 B", medium.stream(SMALL)),
                tables.bySize("Throughput, MiB/s", medium::stream));
    }

    private static String template() throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("results.md"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
