package dev.gyre.internal.bench.scaling;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** The page that is being written, its verdicts, and the raw figures behind it. */
final class Findings {
    static final String PAGE = "scaling.md";
    static final String RAW = "scaling.json";

    private final Predicate<String> isChosen;
    private final StringBuilder goals =
            new StringBuilder("| Goal | Measured | At most | Verdict |\n|---|---:|---:|---|\n");
    private final StringBuilder sections = new StringBuilder();
    private final Map<String, List<JsonNode>> raw = new LinkedHashMap<>();
    private String pendingHeading = "";
    private boolean areGoalsMet = true;

    Findings(Predicate<String> isChosen) {
        this.isChosen = isChosen;
    }

    /** The raw figures that {@link #write} has saved, or none. */
    static Findings read(Path directory) throws IOException {
        var findings = new Findings(_ -> false);
        if (Files.exists(directory.resolve(RAW))) {
            new ObjectMapper()
                    .readTree(directory.resolve(RAW).toFile())
                    .properties()
                    .forEach(series -> series.getValue().forEach(turn -> findings.record(series.getKey(), turn)));
        }
        return findings;
    }

    /** What {@code bench/run --only} is matched against. */
    static String label(String cell) {
        return "Scaling: " + cell;
    }

    static String figure(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }

    /** A cell that fails is a missed goal, and the others are still measured. */
    void attempt(String cell, Runnable measurement) {
        if (!isChosen.test(label(cell))) {
            return;
        }
        System.err.println("Measuring " + cell);
        try {
            measurement.run();
        } catch (RuntimeException e) {
            System.err.println(cell + " failed: " + e);
            goals.append("| %s | | | **not measured** |\n".formatted(cell));
            areGoalsMet = false;
        }
    }

    void record(String series, JsonNode figures) {
        raw.computeIfAbsent(series, _ -> new ArrayList<>()).add(figures);
    }

    boolean has(String series) {
        return raw.containsKey(series);
    }

    /** One figure of each turn of a series. */
    private DoubleStream figures(String series, String key) {
        return raw.getOrDefault(series, List.of()).stream()
                .mapToDouble(figures -> figures.required(key).asDouble());
    }

    /** The histograms of all its turns, in one. */
    Histogram pooled(String series, String key) {
        var pooled = new Histogram(3);
        raw.getOrDefault(series, List.of()).forEach(turn -> pooled.add(Answers.histogram(turn.required(key))));
        return pooled;
    }

    double median(String series, String key) {
        return median(figures(series, key));
    }

    /** Each turn is compared with the base's turn beside it, since a machine's speed drifts. */
    double medianRatio(String series, String base, String key) {
        double[] values = figures(series, key).toArray();
        double[] bases = figures(base, key).toArray();
        return median(IntStream.range(0, values.length).mapToDouble(turn -> values[turn] / bases[turn]));
    }

    /** The median, and the least and the most. */
    String spread(String series, String key) {
        double[] values = figures(series, key).sorted().toArray();
        return "%s (%s to %s)"
                .formatted(figure(median(series, key)), figure(values[0]), figure(values[values.length - 1]));
    }

    void goal(String name, double ratio, double limit) {
        boolean isMet = ratio <= limit;
        areGoalsMet &= isMet;
        goals.append(
                "| %s | %s | %s | %s |\n".formatted(name, figure(ratio), figure(limit), isMet ? "met" : "**missed**"));
    }

    boolean areGoalsMet() {
        return areGoalsMet;
    }

    /** Starts a section with its method, and its table. It is left out if it gets no row. */
    void section(String title, String method, String... headings) {
        pendingHeading = "\n## " + title + "\n\n" + method + "\n" + line(headings) + "|---|---"
                + "|---:".repeat(headings.length - 2) + "|\n";
    }

    void row(String... cells) {
        sections.append(pendingHeading).append(line(cells));
        pendingHeading = "";
    }

    /** Returns the page. */
    String write(Path directory, String introduction) throws IOException {
        String page = introduction + "\n" + goals + sections;
        Files.createDirectories(directory);
        Files.writeString(directory.resolve(PAGE), page);
        new ObjectMapper().writeValue(directory.resolve(RAW).toFile(), raw);
        return page;
    }

    private static String line(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static double median(DoubleStream figures) {
        double[] values = figures.sorted().toArray();
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }
}
