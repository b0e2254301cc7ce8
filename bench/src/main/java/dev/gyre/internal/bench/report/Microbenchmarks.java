package dev.gyre.internal.bench.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

/** JMH's results for this module's benchmarks. */
record Microbenchmarks(JsonNode results) {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    static Microbenchmarks read(Path saved) throws IOException {
        return new Microbenchmarks(new ObjectMapper().readTree(saved.toFile()));
    }

    /** What {@code --only} is matched against, for a name such as {@code Imu.build}. */
    static String label(String benchmark) {
        return "JMH: " + benchmark;
    }

    /** The full names of the benchmarks whose labels are chosen. */
    static List<String> chosen(Predicate<String> isChosen) {
        return BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
                .stream()
                .map(BenchmarkListEntry::getUsername)
                .filter(name -> isChosen.test(label(shortName(name))))
                .distinct()
                .toList();
    }

    static void measure(List<String> benchmarks, String iterationOptions, Path saved) throws IOException {
        System.err.println("JMH");
        Path file = Files.createTempFile("jmh", ".json");
        try (var network = new Network()) {
            var command = new ArrayList<>(
                    Commands.java("org.openjdk.jmh.Main", "-f 1 -foe true -prof gc -rf json " + iterationOptions));
            benchmarks.forEach(name -> command.add(Pattern.quote(name) + "$"));
            command.addAll(List.of("-rff", file.toString()));
            network.start(command).patience(TIMEOUT).awaitSuccess();
            JsonNode results = new ObjectMapper().readTree(file.toFile());
            // Paths mean nothing elsewhere, and the histograms are megabytes long.
            results.findParents("jvm").forEach(result -> ((ObjectNode) result).remove("jvm"));
            results.findParents("rawDataHistogram").forEach(metric -> ((ObjectNode) metric).remove("rawDataHistogram"));
            new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(saved.toFile(), results);
        } finally {
            Files.delete(file);
        }
    }

    /** The median iteration by label, which a pause of the machine moves less than it does the mean. */
    Map<String, Double> medians() {
        var medians = new HashMap<String, Double>();
        for (JsonNode result : results) {
            JsonNode forks = result.at("/primaryMetric/rawData");
            if (!result.has("params") && !forks.isEmpty()) {
                DoubleStream iterations =
                        forks.valueStream().flatMap(JsonNode::valueStream).mapToDouble(JsonNode::asDouble);
                medians.put(label(shortName(result.required("benchmark").asText())), Series.median(iterations));
            }
        }
        return medians;
    }

    /** The benchmarks that time each operation, and then those that time many together. */
    String tables() {
        var sampled = new Table("Benchmark", "Median", "p99", "p99.9", "Unit");
        var averaged = new Table("Benchmark", "Mean", "± 99.9%", "Unit", "Garbage, B/op");
        for (JsonNode result : results) {
            JsonNode metric = result.required("primaryMetric");
            String unit = metric.required("scoreUnit").asText().replace("us/", "µs/");
            if (result.required("mode").asText().equals("sample")) {
                sampled.row(
                        name(result),
                        figure(metric, "/scorePercentiles/50.0"),
                        figure(metric, "/scorePercentiles/99.0"),
                        figure(metric, "/scorePercentiles/99.9"),
                        unit);
            } else {
                averaged.row(
                        name(result),
                        figure(metric, "/score"),
                        figure(metric, "/scoreError"),
                        unit,
                        figure(result, "/secondaryMetrics/gc.alloc.rate.norm/score"));
            }
        }
        return sampled + "\n" + averaged;
    }

    private static String name(JsonNode result) {
        String method = shortName(result.required("benchmark").asText());
        return result.path("params").properties().stream()
                .map(parameter ->
                        ", " + parameter.getKey() + " " + parameter.getValue().asText())
                .collect(Collectors.joining("", "`" + method + "`", ""));
    }

    private static String shortName(String benchmark) {
        return benchmark.replaceFirst(".*\\.(\\w+)Benchmark\\.", "$1.");
    }

    private static String figure(JsonNode node, String pointer) {
        return Table.figure(node.requiredAt(pointer).asDouble());
    }
}
