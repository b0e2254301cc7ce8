package dev.gyre.internal.bench.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Measures everything, writes the results, and fails if a goal is missed. */
@Command(name = "bench/run", description = "Measure Gyre beside its rivals, run JMH, and write the results.")
public final class Report implements Callable<Integer> {
    private static final ObjectWriter JSON = new ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .writerWithDefaultPrettyPrinter();

    /** How long to measure for. */
    private record Effort(List<Schedule.Turn> turns, String jmhOptions) {
        static final Effort FULL = new Effort(Schedule.full(), "-wi 3 -w 400ms -i 4 -r 300ms");
        static final Effort SHORT = new Effort(Schedule.brief(), "-wi 0 -i 3 -r 50ms");
    }

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "Where to write the results.")
    private Path directory = Path.of("");

    @Option(names = "--short", description = "Only see that everything runs. The figures mean little.")
    private boolean isShort;

    private Report() {}

    public static void main(String[] args) {
        System.exit(
                new CommandLine(new Report()).setOverwrittenOptionsAllowed(true).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Effort effort = isShort ? Effort.SHORT : Effort.FULL;
        Files.createDirectories(directory);
        String machine = Machine.describe();
        GyreContender automatic = GyreContender.automatic();

        Comparison comparison = Comparison.measure(effort.turns());
        JSON.writeValue(directory.resolve("comparison.json").toFile(), comparison.runs());
        var goals = new Goals(comparison, automatic);
        String udp = tables(comparison, false);
        String shared = tables(comparison, true);
        System.out.println("Shared memory\n\n" + shared + "\nUDP\n\n" + udp + "\n" + goals.table());

        Microbenchmarks jmh = Microbenchmarks.measure(effort.jmhOptions());
        JSON.writeValue(directory.resolve("jmh.json").toFile(), jmh.results());

        Files.writeString(
                directory.resolve("README.md"),
                template()
                        .replace("{{goals}}\n", goals.table().toString())
                        .replace("{{shared}}\n", shared)
                        .replace("{{udp}}\n", udp)
                        .replace("{{jmh}}\n", jmh.tables())
                        .replace("{{machine}}\n", machine)
                        .replace("{{cyclone}}", CycloneContender.CONFIGURATION)
                        .replace("{{jmhOptions}}", effort.jmhOptions()));
        System.err.println("Wrote " + directory.resolve("README.md"));
        return goals.areMet() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static String tables(Comparison comparison, boolean sharesMemory) {
        return Arrays.stream(Scenario.values())
                .filter(scenario -> scenario.sharesMemory() == sharesMemory)
                .map(scenario -> comparison.table(scenario).toString())
                .collect(Collectors.joining("\n"));
    }

    private static String template() throws IOException {
        try (InputStream in = Objects.requireNonNull(Report.class.getResourceAsStream("results.md"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
