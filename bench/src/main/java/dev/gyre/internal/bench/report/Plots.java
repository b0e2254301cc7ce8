package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Plot.Line;
import dev.gyre.internal.bench.report.Plot.Panel;
import dev.gyre.internal.bench.report.Plot.Point;
import dev.gyre.internal.bench.report.Scenario.Kind;
import dev.gyre.internal.bench.report.Scenario.Medium;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** A comparison's three plots, each with a panel for UDP and one for shared memory. */
record Plots(Comparison comparison) {
    private record Style(String contender, String colour, String dashes, double width) {}

    /** Okabe and Ito's colours, which the colour-blind can tell apart. */
    private static final List<Style> STYLES = List.of(
            new Style(Contenders.GYRE, "#0072b2", "none", 3.5),
            new Style(Contenders.AERON, "#e69f00", "none", 2),
            new Style(Contenders.CYCLONE, "#009e73", "none", 2),
            new Style(Contenders.ICEORYX, "#009e73", "none", 2),
            new Style(Contenders.FAST_DDS, "#d55e00", "none", 2),
            new Style(Contenders.DATA_SHARING, "#cc79a7", "none", 2),
            new Style(Contenders.SOCKETS, "#57606a", "2 3", 2));

    private static final List<String> PERCENTILES = List.of("0%", "90%", "99%", "99.9%", "99.99%");
    private static final int POINTS_PER_NINE = 10;

    Plot latencyByPercentile() {
        return plot(
                "Round trip of 64 B at %d kHz, by percentile. Lower is better.".formatted(Scenario.RATE / 1000),
                "µs",
                PERCENTILES,
                (contender, medium) -> comparison
                        .latenciesNs(contender, medium.paced())
                        .map(Plots::byPercentile)
                        .orElse(List.of()));
    }

    Plot latencyBySize() {
        return bySize("Median round trip, by size. Lower is better.", "µs", Kind.ROUND_TRIP);
    }

    Plot throughputBySize() {
        return bySize("Throughput, by size. Higher is better.", "MiB/s", Kind.STREAM);
    }

    /** Each step across adds a nine. */
    static List<Point> byPercentile(Histogram latenciesNs) {
        return IntStream.rangeClosed(0, (PERCENTILES.size() - 1) * POINTS_PER_NINE)
                .mapToDouble(point -> (double) point / POINTS_PER_NINE)
                .mapToObj(nines ->
                        new Point(nines, latenciesNs.getValueAtPercentile(100 - Math.pow(10, 2 - nines)) / 1e3))
                .toList();
    }

    private Plot bySize(String title, String unit, Kind kind) {
        return plot(
                title, unit, Scenario.SIZES.stream().map(Scenario::nameOfSize).toList(), (contender, medium) -> {
                    var points = new ArrayList<Point>();
                    for (int step = 0; step < Scenario.SIZES.size(); step++) {
                        int size = Scenario.SIZES.get(step);
                        double typical =
                                comparison.typical(comparison.headline(contender, new Scenario(medium, kind, size)));
                        if (typical > 0) {
                            points.add(new Point(step, kind == Kind.STREAM ? typical * size / Scenario.MIB : typical));
                        }
                    }
                    return points;
                });
    }

    private static Plot plot(
            String title, String unit, List<String> steps, BiFunction<String, Medium, List<Point>> points) {
        return new Plot(
                title,
                unit,
                steps,
                List.of(panel("Loopback UDP", Medium.LOOPBACK, points), panel("Shared memory", Medium.MEMORY, points)));
    }

    private static Panel panel(String title, Medium medium, BiFunction<String, Medium, List<Point>> points) {
        return new Panel(
                title,
                STYLES.stream()
                        .map(style -> new Line(
                                style.contender,
                                style.colour,
                                style.dashes,
                                style.width,
                                points.apply(style.contender, medium)))
                        .filter(line -> !line.points().isEmpty())
                        .toList());
    }
}
