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
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Measures everything, writes the results, and fails if the goal for the round trip is missed. */
@Command(name = "bench/run", description = "Measure Gyre beside Cyclone DDS, run JMH, and write the results.")
public final class Report implements Callable<Integer> {
    static final Scenario GOAL = Scenario.SMALL_ROUND_TRIP;

    private static final double GOAL_RATIO = 0.6;
    private static final ObjectWriter JSON = new ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .writerWithDefaultPrettyPrinter();

    /** How long to measure for. Only the goal's scenario gets the rounds beyond {@code otherRounds}. */
    private record Effort(int goalRounds, int otherRounds, int seconds, String jmhOptions) {
        static final Effort FULL = new Effort(3, 2, 3, "-wi 4 -w 500ms -i 4 -r 400ms");
        static final Effort SHORT = new Effort(1, 1, 1, "-wi 0 -i 3 -r 50ms");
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

        Comparison comparison = Comparison.measure(effort.goalRounds(), effort.otherRounds(), effort.seconds());
        JSON.writeValue(directory.resolve("comparison.json").toFile(), comparison.runs());
        double ratio = comparison.ratio(GOAL, automatic.name());
        String verdict = String.format(
                Locale.ROOT,
                "**The goal is %s.** With the transport that `auto` picks for it (%s), the median 64 B round trip%n"
                        + "of `gyre perf` is %.2f of Cyclone's. The goal is %.1f at most.",
                ratio <= GOAL_RATIO ? "met" : "missed",
                automatic.transport(),
                ratio,
                GOAL_RATIO);
        String tables = Arrays.stream(Scenario.values())
                .map(scenario -> comparison.table(scenario).toString())
                .collect(Collectors.joining("\n"));
        System.out.println(tables + "\n" + verdict);

        Microbenchmarks jmh = Microbenchmarks.measure(effort.jmhOptions());
        JSON.writeValue(directory.resolve("jmh.json").toFile(), jmh.results());

        Files.writeString(
                directory.resolve("README.md"),
                template()
                        .replace("{{verdict}}", verdict)
                        .replace("{{comparison}}\n", tables)
                        .replace("{{jmh}}\n", jmh.tables())
                        .replace("{{machine}}\n", machine)
                        .replace("{{cyclone}}", CycloneContender.CONFIGURATION)
                        .replace("{{goalRounds}}", Integer.toString(effort.goalRounds()))
                        .replace("{{otherRounds}}", Integer.toString(effort.otherRounds()))
                        .replace("{{seconds}}", Integer.toString(effort.seconds()))
                        .replace("{{jmhOptions}}", effort.jmhOptions()));
        System.err.println("Wrote " + directory.resolve("README.md"));
        return ratio <= GOAL_RATIO ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static String template() throws IOException {
        try (InputStream in = Objects.requireNonNull(Report.class.getResourceAsStream("results.md"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
