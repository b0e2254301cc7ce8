package dev.gyre.internal.cli.flow;

import dev.gyre.internal.cli.common.Clocks;
import dev.gyre.internal.cli.common.Figures;
import dev.gyre.internal.cli.common.Terminal;
import java.util.Locale;

/** A measurement as SVG: a row for age and one for period, each with its percentiles and its timeline on one scale. */
public final class FlowPlot {
    private static final int WIDTH = 1100;
    private static final int HEIGHT = 720;
    private static final int MARGIN = 20;
    private static final int PANEL_HEIGHT = 220;
    private static final int MAX_TITLE_LENGTH = 80;
    private static final int PERCENTILE_POINTS = 400;

    private static final String BLUE = "stroke='#0550ae' stroke-linecap='round' stroke-linejoin='round' ";
    private static final String CURVE = BLUE + "stroke-width='2'";
    private static final String MEAN = BLUE + "stroke-width='3'";
    private static final String RANGE = "stroke='#80b8f0' stroke-linecap='round' stroke-width='2'";
    private static final String MISS = "stroke='#cf222e' stroke-width='3'";
    private static final String GRID = "stroke='#d8dee4'";
    private static final String QUIET = "fill='#59636e'";

    /** A rectangle of the picture, with its scales. */
    private record Panel(int left, int width, int top, Axis across, Axis up) {
        double x(double value) {
            return left + across.place(value) * width;
        }

        double y(double value) {
            return bottom() - up.place(value) * PANEL_HEIGHT;
        }

        int bottom() {
            return top + PANEL_HEIGHT;
        }
    }

    private final Measurement measurement;
    private final Svg svg;

    private FlowPlot(String topic, Measurement measurement) {
        this.measurement = measurement;
        this.svg = new Svg(WIDTH, HEIGHT, "Age and period of " + topic);
    }

    /** The measurement must have a sample, and its last interval must have ended. */
    public static String of(String topic, Measurement measurement) {
        var plot = new FlowPlot(topic, measurement);
        Flow total = measurement.total().flow();
        plot.drawHeading(topic);
        plot.drawRow(125, "Age", "from source timestamp to handler", total.ages, measurement.ages);
        plot.drawRow(435, "Period", "between arrivals", total.periods, measurement.periods);
        plot.drawLegend();
        return plot.svg.end();
    }

    /** Sets a terminal's {@code 12us} as {@code 12 µs}. */
    static String spaced(String time) {
        return time.replace("us", "µs").replaceFirst("(?<=\\d)(?=[^\\d.])", " ");
    }

    private void drawHeading(String topic) {
        Measurement.Interval total = measurement.total();
        String name = Terminal.printable(topic);
        if (name.codePointCount(0, name.length()) > MAX_TITLE_LENGTH) {
            name = "…" + name.substring(name.offsetByCodePoints(name.length(), 1 - MAX_TITLE_LENGTH));
        }
        svg.text(MARGIN, 32, "font-size='18' font-weight='bold'", name);
        svg.text(
                MARGIN,
                54,
                "font-size='13'",
                String.format(
                        Locale.ROOT,
                        "%,d %s in %s, %,d lost, %,d dropped",
                        total.flow().samples(),
                        total.flow().samples() == 1 ? "sample" : "samples",
                        time(measurement.lengthNs()),
                        total.lost(),
                        total.dropped()));
        if (total.clockSkewNs() != 0) {
            svg.text(
                    MARGIN,
                    74,
                    "font-size='13' fill='#cf222e'",
                    "These ages may be wrong: " + Clocks.describe(total.clockSkewNs()));
        }
    }

    private void drawRow(int top, String name, String meaning, Distribution times, Timeline timeline) {
        svg.text(MARGIN, top - 20, "font-size='14' font-weight='bold'", name + ", " + meaning);
        if (times.count() == 0) {
            svg.text(MARGIN, top + 4, QUIET, "It takes two samples to have a period.");
            return;
        }
        svg.text(
                WIDTH - 30,
                top - 20,
                "font-size='13' text-anchor='end'",
                "min %s · p50 %s · p99 %s · p99.9 %s · max %s"
                        .formatted(
                                time(times.min()),
                                time(times.percentile(50)),
                                time(times.percentile(99)),
                                time(times.percentile(99.9)),
                                time(times.max())));
        Axis up = Axis.ofTimes(times.min(), times.max());
        drawPercentiles(new Panel(90, 380, top, Axis.ofNines(times.count()), up), times);
        drawTimeline(new Panel(570, 500, top, Axis.ofRun(measurement.lengthNs()), up), timeline);
    }

    private void drawPercentiles(Panel panel, Distribution times) {
        drawAxes(panel, "percentile");
        var curve = new StringBuilder();
        for (int i = 0; i <= PERCENTILE_POINTS; i++) {
            double nines = panel.across.high() * i / PERCENTILE_POINTS;
            long nanos = i == PERCENTILE_POINTS ? times.max() : times.percentile(100 - 100 * Math.pow(10, -nines));
            curve.append(Svg.step(i == 0 ? 'M' : 'L', panel.x(nines), panel.y((double) nanos)));
        }
        svg.path(CURVE, curve);
    }

    /** Slices are not joined, so a silence shows as a gap. */
    private void drawTimeline(Panel panel, Timeline timeline) {
        drawAxes(panel, "time into the run");
        var ranges = new StringBuilder();
        var means = new StringBuilder();
        var misses = new StringBuilder();
        for (Timeline.Slice slice : timeline.slices()) {
            double x = panel.x((double) slice.timeNs());
            ranges.append(Svg.line(x, panel.y((double) slice.min()), x, panel.y((double) slice.max())));
            means.append(dot(x, panel.y(slice.mean())));
        }
        for (Timeline.Slice slice : measurement.misses.slices()) {
            double x = panel.x((double) slice.timeNs());
            misses.append(Svg.line(x, panel.top - 9, x, panel.top - 1));
        }
        svg.path(RANGE, ranges);
        svg.path(MEAN, means);
        svg.path(MISS, misses);
    }

    private void drawAxes(Panel panel, String across) {
        int right = panel.left + panel.width;
        var grid = new StringBuilder(Svg.line(right, panel.top, right, panel.bottom()));
        for (Axis.Tick tick : panel.up.ticks()) {
            double y = panel.y(tick.value());
            grid.append(Svg.line(panel.left, y, right, y));
            svg.text(panel.left - 8, y + 4, "text-anchor='end'", tick.label());
        }
        for (Axis.Tick tick : panel.across.ticks()) {
            double x = panel.x(tick.value());
            grid.append(Svg.line(x, panel.top, x, panel.bottom()));
            svg.text(x, panel.bottom() + 18, "text-anchor='middle'", tick.label());
        }
        svg.path(GRID, grid);
        svg.text(panel.left + panel.width / 2.0, panel.bottom() + 35, QUIET + " text-anchor='middle'", across);
    }

    private void drawLegend() {
        int y = HEIGHT - 12;
        svg.path(MEAN, dot(574, y - 4));
        svg.text(584, y, QUIET, "mean");
        svg.path(RANGE, Svg.line(640, y - 9, 640, y + 1));
        svg.text(650, y, QUIET, "least to greatest");
        svg.path(MISS, Svg.line(775, y - 8, 775, y));
        svg.text(785, y, QUIET, "a second in which samples went missing");
    }

    private static String dot(double x, double y) {
        return Svg.line(x, y, x + 0.1, y);
    }

    private static String time(long nanos) {
        return spaced(Figures.span(nanos));
    }
}
