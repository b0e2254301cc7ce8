package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Turn.Figures;

/** Makes turns for tests. */
final class Turns {
    static final long CLOSE_NS = 150;
    static final long APART_NS = 550;

    private Turns() {}

    /** The figure is the rate, the median and the p99 alike. It makes no garbage, and takes 5% of a core. */
    static Turn of(String contender, Scenario scenario, double figure, long lineNs) {
        return new Turn(
                1, contender, scenario, new Figures(figure, figure, figure, lineNs, lineNs, 0, 0.0, 0.0, 0.05), null);
    }
}
