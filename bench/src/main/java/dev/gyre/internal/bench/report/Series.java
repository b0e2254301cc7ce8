package dev.gyre.internal.bench.report;

import java.util.List;
import java.util.stream.DoubleStream;

/** One figure from each of a contender's turns at a scenario. */
record Series(List<Value> values) {
    record Value(double figure, Placement placement) {}

    /** Fewer turns than this in one placement are too few to stand for it. */
    static final int MIN_TURNS = 2;

    Series in(Placement placement) {
        return new Series(
                values.stream().filter(value -> value.placement == placement).toList());
    }

    int turns() {
        return values.size();
    }

    /** NaN if there were no turns, as are the least and the most. */
    double median() {
        return median(figures());
    }

    static double median(DoubleStream figures) {
        double[] sorted = figures.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double mean() {
        return figures().average().orElse(Double.NaN);
    }

    double min() {
        return figures().min().orElse(Double.NaN);
    }

    double max() {
        return figures().max().orElse(Double.NaN);
    }

    private DoubleStream figures() {
        return values.stream().mapToDouble(Value::figure);
    }
}
