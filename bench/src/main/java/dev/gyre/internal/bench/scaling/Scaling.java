package dev.gyre.internal.bench.scaling;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes {@code scaling.md} and {@code scaling.json}. Status 1 means that a goal was missed, or not measured. */
@Command(name = "bench/run scaling", mixinStandardHelpOptions = true)
public final class Scaling implements Callable<Integer> {
    private enum Part {
        LOAD,
        GROWTH,
        START
    }

    @Option(names = "--out", required = true, description = "The directory to write to.")
    private Path out = Path.of("");

    @Option(names = "--short", description = "Takes one brief turn at each cell, to see that it works.")
    private boolean isShort;

    @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    private Scaling() {}

    public static void main(String[] args) {
        System.exit(run(args));
    }

    /** Returns the exit status. */
    public static int run(String... args) {
        return new CommandLine(new Scaling())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args);
    }

    /** Whether any cell's label is chosen. */
    public static boolean hasAny(Predicate<String> isChosen) {
        var labels = new ArrayList<String>();
        attempt(EnumSet.allOf(Part.class), true, label -> !labels.add(label));
        return labels.stream().anyMatch(isChosen);
    }

    /** Measures the cells whose labels are chosen, if there are any, and returns whether their goals are met. */
    public static boolean measure(Path directory, boolean isShort, Predicate<String> isChosen) throws IOException {
        if (!hasAny(isChosen)) {
            return true;
        }
        Findings findings = attempt(EnumSet.allOf(Part.class), isShort, isChosen);
        System.err.println(findings.write(directory, introduction(isShort)));
        return findings.areGoalsMet();
    }

    public static void deleteResults(Path directory) throws IOException {
        Files.deleteIfExists(directory.resolve(Findings.PAGE));
        Files.deleteIfExists(directory.resolve(Findings.RAW));
    }

    @Override
    public Integer call() throws IOException {
        Findings findings = attempt(parts, isShort, _ -> true);
        System.out.print(findings.write(out, introduction(isShort)));
        return findings.areGoalsMet() ? 0 : 1;
    }

    private static Findings attempt(Set<Part> parts, boolean isShort, Predicate<String> isChosen) {
        var findings = new Findings(isChosen);
        for (Part part : parts) {
            switch (part) {
                case LOAD -> Interference.measure(findings, isShort);
                case GROWTH -> Growth.measure(findings, isShort);
                case START -> Start.measure(findings, isShort);
            }
        }
        return findings;
    }

    private static String introduction(boolean isShort) {
        return """
                # Load, scale and start

                `bench/run scaling%s` wrote this page, and the raw figures in `scaling.json`, on %d CPUs with JDK %s.
                Everything is reliable, goes through the public API with metrics on, and stays on loopback. Samples
                have 64 B. A figure is the median of its turns, with the least and the most in brackets, and a ratio is
                the median of those within each turn.
                """.formatted(isShort ? " --short" : "", Runtime.getRuntime().availableProcessors(), Runtime.version());
    }
}
