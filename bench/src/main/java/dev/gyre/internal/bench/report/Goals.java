package dev.gyre.internal.bench.report;

import static dev.gyre.internal.bench.report.Scenario.SHARED_LARGE_ROUND_TRIP;
import static dev.gyre.internal.bench.report.Scenario.SHARED_SMALL_ROUND_TRIP;
import static dev.gyre.internal.bench.report.Scenario.SHARED_SMALL_THROUGHPUT;
import static dev.gyre.internal.bench.report.Scenario.SMALL_ROUND_TRIP;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What Gyre sets out to do, beside what was measured. */
final class Goals {
    private static final double MAX_OF_CYCLONE = 0.6;
    private static final double MAX_OF_SMALL = 1.5;
    private static final double MAX_OF_AERON = 1;

    private final Table table =
            new Table("Goal", "At most", "Measured", "Fastest seconds", "Slowest seconds", "Verdict");
    private boolean areMet = true;

    Goals(Comparison comparison, GyreContender automatic) {
        String gyre = GyreContender.SHARING.name();
        addRatio(
                "UDP (%s): the 64 B round trip, × Cyclone's".formatted(automatic.transport()),
                MAX_OF_CYCLONE,
                comparison.headlines(SMALL_ROUND_TRIP, automatic.name()),
                comparison.headlines(SMALL_ROUND_TRIP, CycloneContender.NAME));
        addRatio(
                "Shared memory: the 4 MiB round trip, × that of 64 B",
                MAX_OF_SMALL,
                comparison.headlines(SHARED_LARGE_ROUND_TRIP, gyre),
                comparison.headlines(SHARED_SMALL_ROUND_TRIP, gyre));
        addRatio(
                "Shared memory: the 64 B round trip, × Aeron IPC's",
                MAX_OF_AERON,
                comparison.headlines(SHARED_SMALL_ROUND_TRIP, gyre),
                comparison.headlines(SHARED_SMALL_ROUND_TRIP, RivalContender.AERON.name()));
        double garbage = Stream.of(SHARED_SMALL_ROUND_TRIP, SHARED_LARGE_ROUND_TRIP, SHARED_SMALL_THROUGHPUT)
                .mapToDouble(scenario -> comparison.garbage(scenario, gyre).orElseThrow())
                .max()
                .orElseThrow();
        add("Shared memory: garbage, B/sample", 0, garbage, "", "");
    }

    boolean areMet() {
        return areMet;
    }

    Table table() {
        return table;
    }

    private void addRatio(String goal, double limit, DoubleStream dividendSeconds, DoubleStream divisorSeconds) {
        double[] dividends = dividendSeconds.sorted().toArray();
        double[] divisors = divisorSeconds.sorted().toArray();
        add(
                goal,
                limit,
                Run.median(Arrays.stream(dividends)) / Run.median(Arrays.stream(divisors)),
                Table.figure(dividends[0] / divisors[0]),
                Table.figure(dividends[dividends.length - 1] / divisors[divisors.length - 1]));
    }

    private void add(String goal, double limit, double measured, String fastest, String slowest) {
        boolean isMet = measured <= limit;
        table.row(goal, Table.figure(limit), Table.figure(measured), fastest, slowest, isMet ? "met" : "**missed**");
        areMet &= isMet;
    }
}
