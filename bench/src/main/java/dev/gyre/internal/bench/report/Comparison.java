package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Run.Second;
import dev.gyre.internal.bench.report.Schedule.Turn;
import dev.gyre.internal.testbed.Network;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The runs of all contenders, and what they come to. */
record Comparison(List<Run> runs) {
    private static final double MIB = 1 << 20;

    static Comparison measure(List<Turn> turns) {
        var runs = new ArrayList<Run>();
        for (Turn turn : turns) {
            System.err.printf(
                    "Round %d. %s. %s%n",
                    turn.round(), turn.scenario().title(), turn.contender().name());
            try (var network = new Network()) {
                runs.add(turn.contender().run(network, turn.scenario(), turn.seconds()));
            }
        }
        return new Comparison(runs);
    }

    /** The median round trip, or the throughput, of each second that a contender kept. */
    DoubleStream headlines(Scenario scenario, String contender) {
        return seconds(scenario, contender, scenario.isRoundTrip() ? Second::p50Us : Second::samplesPerSecond);
    }

    /** The bytes for each sample in a contender's worst run, if it has a Java heap. */
    OptionalDouble garbage(Scenario scenario, String contender) {
        return of(scenario, contender)
                .map(Run::allocatedBytesPerSample)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max();
    }

    Table table(Scenario scenario) {
        String baseline = scenario.sharesMemory() ? GyreContender.SHARING.name() : CycloneContender.NAME;
        var table = new Table(
                scenario.title(),
                scenario.isRoundTrip() ? "Median, µs" : "Samples/s",
                "Range",
                "× " + baseline,
                scenario.isRoundTrip() ? "p99, µs" : "MiB/s",
                "Garbage, B/sample",
                "Runs");
        for (String contender : contenders(scenario)) {
            double median = Run.median(headlines(scenario, contender));
            DoubleSummaryStatistics range = headlines(scenario, contender).summaryStatistics();
            OptionalDouble garbage = garbage(scenario, contender);
            table.row(
                    contender,
                    Table.figure(median),
                    Table.figure(range.getMin()) + " to " + Table.figure(range.getMax()),
                    Table.figure(median / Run.median(headlines(scenario, baseline))),
                    Table.figure(
                            scenario.isRoundTrip()
                                    ? Run.median(seconds(scenario, contender, Second::p99Us))
                                    : median * scenario.size() / MIB),
                    garbage.isPresent() ? Table.figure(garbage.getAsDouble()) : "",
                    Long.toString(of(scenario, contender).count()));
        }
        return table;
    }

    private List<String> contenders(Scenario scenario) {
        return runs.stream()
                .filter(run -> run.scenario() == scenario)
                .map(Run::contender)
                .distinct()
                .toList();
    }

    private DoubleStream seconds(Scenario scenario, String contender, ToDoubleFunction<Second> figure) {
        return of(scenario, contender).flatMap(run -> run.seconds().stream()).mapToDouble(figure);
    }

    private Stream<Run> of(Scenario scenario, String contender) {
        return runs.stream()
                .filter(run -> run.scenario() == scenario && run.contender().equals(contender));
    }
}
