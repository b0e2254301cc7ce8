package dev.gyre.internal.bench.report;

import static dev.gyre.internal.bench.report.Contenders.GYRE;

import dev.gyre.internal.bench.report.Turn.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** A comparison's figures as Markdown. The best figure of a column is bold, unless it is a floor's. */
record Tables(Comparison comparison) {
    private static final List<String> FLOORS =
            List.of(Contenders.SOCKETS, Contenders.TRANSPORT, Contenders.AGRONA, Contenders.FUTEX);

    /** One scenario in detail. */
    String single(String title, Scenario scenario) {
        boolean isStream = scenario.isStream();
        var table = new Table(
                title,
                isStream ? "Samples/s" : "Median, µs",
                "Range",
                "× Gyre",
                isStream ? "MiB/s" : "p99, µs",
                "Garbage, B/sample",
                "Turns");
        for (String contender : comparison.contenders(List.of(scenario))) {
            Series series = comparison.headline(contender, scenario);
            double typical = comparison.typical(series);
            table.row(
                    contender,
                    headline(contender, scenario, 1),
                    range(series, 1),
                    Table.figure(typical / comparison.typical(comparison.headline(GYRE, scenario))),
                    Table.figure(
                            isStream
                                    ? typical * scenario.size() / Scenario.MIB
                                    : comparison.typical(comparison.series(contender, scenario, Figures::p99Us))),
                    Table.figure(comparison.worstGarbage(contender, scenario)),
                    Integer.toString(series.turns()));
        }
        return table.toString();
    }

    /** A scenario in which both ends sleep between pings. */
    String sleeping(String title, Scenario scenario) {
        var table = new Table(title, "Median, µs", "Range", "× Gyre", "p99, µs", "% of a core", "Turns");
        for (String contender : comparison.contenders(List.of(scenario))) {
            Series series = comparison.headline(contender, scenario);
            table.row(
                    contender,
                    headline(contender, scenario, 1),
                    range(series, 1),
                    Table.figure(comparison.typical(series) / comparison.typical(comparison.headline(GYRE, scenario))),
                    Table.figure(comparison.typical(comparison.series(contender, scenario, Figures::p99Us))),
                    Table.figure(100
                            * comparison
                                    .optional(contender, scenario, Figures::cpuShare)
                                    .mean()),
                    Integer.toString(series.turns()));
        }
        return table.toString();
    }

    /** Every size but the smallest, which has a table of its own. Streams are in MiB/s. */
    String bySize(String title, IntFunction<Scenario> scenarioOfSize) {
        List<Scenario> scenarios =
                Scenario.SIZES.stream().skip(1).map(scenarioOfSize::apply).toList();
        var table = new Table(Stream.concat(
                        Stream.of(title), scenarios.stream().map(one -> Scenario.nameOfSize(one.size())))
                .toArray(String[]::new));
        for (String contender : comparison.contenders(scenarios)) {
            var row = new ArrayList<>(List.of(contender));
            for (Scenario scenario : scenarios) {
                double scale = scenario.isStream() ? (double) scenario.size() / Scenario.MIB : 1;
                String range = range(comparison.headline(contender, scenario), scale);
                row.add(headline(contender, scenario, scale) + (range.isEmpty() ? "" : "<br><sub>" + range + "</sub>"));
            }
            table.row(row.toArray(String[]::new));
        }
        return table.toString();
    }

    /** The percentiles of all turns together. */
    String tails(String title, Scenario scenario) {
        var table = new Table(title, "Median", "p90", "p99", "Range of p99", "p99.9", "Longest", "Round trips");
        for (String contender : comparison.contenders(List.of(scenario))) {
            comparison
                    .latenciesNs(contender, scenario)
                    .ifPresentOrElse(
                            latencies -> table.row(
                                    contender,
                                    micros(latencies, 50),
                                    micros(latencies, 90),
                                    micros(latencies, 99),
                                    range(comparison.series(contender, scenario, Figures::p99Us), 1),
                                    micros(latencies, 99.9),
                                    micros(latencies, 100),
                                    Table.figure((double) latencies.getTotalCount())),
                            () -> table.row(contender, "failed", "", "", "", "", "", ""));
        }
        return table.toString();
    }

    String placements() {
        Series probes = comparison.probes();
        var table = new Table("The CPUs were", "Turns", "A cache line's round trip, ns");
        for (Placement placement : Placement.values()) {
            Series turns = probes.in(placement);
            table.row(
                    placement.name().toLowerCase(Locale.ROOT),
                    Integer.toString(turns.turns()),
                    placement == Placement.CHANGING ? "" : Table.figure(turns.median()));
        }
        return table.toString();
    }

    String failures() {
        return comparison.failures().isEmpty()
                ? "No turn failed.\n"
                : comparison.failures().stream()
                        .map(turn -> "- Round %d, %s, %s: `%s`\n"
                                .formatted(
                                        turn.round(),
                                        turn.contender(),
                                        turn.scenario().title(),
                                        turn.failure()))
                        .collect(Collectors.joining("", "These turns failed:\n\n", ""));
    }

    private String headline(String contender, Scenario scenario, double scale) {
        Series series = comparison.headline(contender, scenario);
        if (series.turns() == 0) {
            return comparison.hasFailed(contender, scenario) ? "failed" : "";
        }
        String figure = Table.figure(comparison.typical(series) * scale);
        return (isBest(contender, scenario) ? "**" + figure + "**" : figure)
                + (comparison.hasUsualTurns(series) ? "" : " †");
    }

    private boolean isBest(String contender, Scenario scenario) {
        double own = comparison.typical(comparison.headline(contender, scenario));
        return !FLOORS.contains(contender)
                && comparison.contenders(List.of(scenario)).stream()
                        .filter(other -> !FLOORS.contains(other))
                        .mapToDouble(other -> comparison.typical(comparison.headline(other, scenario)))
                        .noneMatch(other -> scenario.isStream() ? other > own : other < own);
    }

    private static String range(Series series, double scale) {
        return series.turns() == 0
                ? ""
                : Table.figure(series.min() * scale) + " to " + Table.figure(series.max() * scale);
    }

    private static String micros(Histogram latenciesNs, double percentile) {
        return Table.figure(latenciesNs.getValueAtPercentile(percentile) / 1e3);
    }
}
