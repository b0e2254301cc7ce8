package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Run.Second;
import dev.gyre.internal.testbed.Network;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The runs of all contenders, and what they come to. */
record Comparison(List<Run> runs) {
    private static final double MIB = 1 << 20;

    /** Takes the contenders in turns, each round in another order, so that a drift in the machine meets them all. */
    static Comparison measure(int goalRounds, int otherRounds, int seconds) {
        var contenders = new ArrayList<>(List.of(
                new CycloneContender(),
                new GyreContender("io-uring"),
                new GyreContender("socket"),
                new GyreContender("nio")));
        var runs = new ArrayList<Run>();
        for (int round = 1; round <= goalRounds; round++) {
            for (Scenario scenario : round <= otherRounds ? List.of(Scenario.values()) : List.of(Report.GOAL)) {
                for (Contender contender : contenders) {
                    System.err.printf("Round %d. %s. %s%n", round, scenario.title(), contender.name());
                    try (var network = new Network()) {
                        runs.add(contender.run(network, scenario, seconds));
                    }
                }
            }
            Collections.rotate(contenders, 1);
        }
        return new Comparison(runs);
    }

    /** A contender's median round trip, or its throughput, as a multiple of Cyclone's. */
    double ratio(Scenario scenario, String contender) {
        return median(scenario, contender, headline(scenario))
                / median(scenario, CycloneContender.NAME, headline(scenario));
    }

    Table table(Scenario scenario) {
        var table = scenario.isRoundTrip()
                ? new Table(scenario.title(), "Median, µs", "Runs", "× Cyclone", "p99, µs", "Garbage, B/sample")
                : new Table(scenario.title(), "Samples/s", "Runs", "× Cyclone", "MiB/s", "Garbage, B/sample");
        for (String contender : runs.stream().map(Run::contender).distinct().toList()) {
            double median = median(scenario, contender, headline(scenario));
            DoubleSummaryStatistics spread = of(scenario, contender)
                    .mapToDouble(run -> run.median(headline(scenario)))
                    .summaryStatistics();
            table.row(
                    contender,
                    Table.figure(median),
                    Table.figure(spread.getMin()) + " to " + Table.figure(spread.getMax()),
                    Table.figure(ratio(scenario, contender)),
                    Table.figure(
                            scenario.isRoundTrip()
                                    ? median(scenario, contender, Second::p99Us)
                                    : median * scenario.size() / MIB),
                    of(scenario, contender)
                            .map(Run::allocatedBytesPerSample)
                            .filter(Objects::nonNull)
                            .max(Double::compare)
                            .map(Table::figure)
                            .orElse(""));
        }
        return table;
    }

    private double median(Scenario scenario, String contender, ToDoubleFunction<Second> figure) {
        return Run.median(
                of(scenario, contender).flatMap(run -> run.seconds().stream()).mapToDouble(figure));
    }

    private Stream<Run> of(Scenario scenario, String contender) {
        return runs.stream()
                .filter(run -> run.scenario() == scenario && run.contender().equals(contender));
    }

    private static ToDoubleFunction<Second> headline(Scenario scenario) {
        return scenario.isRoundTrip() ? Second::p50Us : Second::samplesPerSecond;
    }
}
