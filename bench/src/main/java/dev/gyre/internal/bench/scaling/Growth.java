package dev.gyre.internal.bench.scaling;

import static dev.gyre.internal.bench.scaling.Findings.figure;

import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How the cost of a sample grows with readers, topics and instances, busy or idle. */
public final class Growth {
    /** "No slower", with room for what separates two layouts of the same objects in memory. */
    public static final double IDLE_GOAL = 1.15;

    private Growth() {}

    public static String idleWritersLabel(boolean sharesMemory) {
        return Findings.label(cell(sharesMemory ? Route.SHARED_MEMORY : Route.UDP, Dimension.IDLE_WRITERS));
    }

    public static String idleReadersLabel(boolean sharesMemory) {
        return Findings.label(cell(sharesMemory ? Route.SHARED_MEMORY : Route.UDP, Dimension.IDLE_IN_GROUP));
    }

    /** By label, the ratio of each row that a directory's raw figures have. */
    public static Map<String, Double> readRatios(Path directory) throws IOException {
        Findings findings = Findings.read(directory);
        var ratios = new HashMap<String, Double>();
        for (Route route : Route.values()) {
            for (Dimension dimension : Dimension.values()) {
                if (findings.has(series(route, dimension, dimension.most))) {
                    ratios.put(Findings.label(cell(route, dimension)), ratio(findings, route, dimension));
                }
            }
        }
        return ratios;
    }

    static void measure(Findings findings, boolean isShort) {
        int turns = isShort ? 3 : 15;
        findings.section(
                "Cost by number",
                """
            The microseconds of work for one sample, from its write until every reader has taken it, acknowledgments
            included. One thread drives both participants with `DutyCycle.application()`, so none of it is waiting or
            waking. Histories keep the last sample. The counts of a row take %d turns of %d ms in one JVM, and the
            ratio is of the last count to the first.
            """.formatted(turns, Rig.TURN.toMillis()),
                "Path",
                "Number of",
                "0",
                "1",
                "10",
                "100",
                "10,000",
                "Ratio");
        for (Route route : Route.values()) {
            for (Dimension dimension : Dimension.values()) {
                findings.attempt(cell(route, dimension), () -> {
                    run(findings, route, dimension, turns);
                    report(findings, route, dimension);
                });
            }
        }
    }

    private static void run(Findings findings, Route route, Dimension dimension, int turns) {
        try (var network = new Network()) {
            network.start(Commands.java(Rig.class.getName(), route + " " + dimension + " " + turns))
                    .awaitSuccess()
                    .jsonLines()
                    .forEach(turn -> findings.record(
                            series(route, dimension, turn.required("count").asInt()), turn));
        }
    }

    private static void report(Findings findings, Route route, Dimension dimension) {
        List<String> cells = new ArrayList<>(List.of(route.label, dimension.label));
        for (int count : Dimension.COUNTS) {
            cells.add(dimension.has(count) ? figure(findings.median(series(route, dimension, count), "us")) : "");
        }
        double ratio = ratio(findings, route, dimension);
        cells.add(figure(ratio));
        findings.row(cells.toArray(String[]::new));
        if (dimension.isIdle) {
            findings.goal(
                    "%s: cost with %,d %s / with none".formatted(route.label, dimension.most, dimension.label),
                    ratio,
                    IDLE_GOAL);
        }
    }

    private static double ratio(Findings findings, Route route, Dimension dimension) {
        return findings.medianRatio(
                series(route, dimension, dimension.most), series(route, dimension, dimension.least()), "us");
    }

    private static String cell(Route route, Dimension dimension) {
        return route.label + ": " + dimension.label;
    }

    private static String series(Route route, Dimension dimension, int count) {
        return "growth/" + route + "/" + dimension + "/" + count;
    }
}
