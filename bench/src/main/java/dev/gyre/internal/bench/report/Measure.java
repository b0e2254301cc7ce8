package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Turn.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * How a goal's figure follows from the results.
 *
 * @param labels those of all that must be measured for it
 */
record Measure(List<String> labels, Function<Results, Reading> reader) {
    /** The figure is NaN if something was not measured, and the others unless it is a ratio of turns. */
    record Reading(double figure, boolean isOfLikeTurns, double close, double apart) {
        Reading(double figure) {
            this(figure, true, Double.NaN, Double.NaN);
        }
    }

    /** The ratio of median round trips, or of rates. With several dividends it is the greatest. */
    static Measure ratio(List<Cell> dividends, Cell divisor) {
        return ratio(dividends, divisor, divisor.scenario().isStream() ? Figures::samplesPerSecond : Figures::p50Us);
    }

    static Measure ratio(List<Cell> dividends, Cell divisor, ToDoubleFunction<Figures> figure) {
        List<String> labels = Stream.concat(dividends.stream(), Stream.of(divisor))
                .map(Cell::label)
                .toList();
        return new Measure(labels, results -> {
            Function<Cell, Series> series =
                    cell -> results.comparison().series(cell.contender(), cell.scenario(), figure);
            // NaN compares as the greatest, so a dividend without turns leaves the goal unmeasured.
            Ratio ratio = dividends.stream()
                    .map(cell -> new Ratio(series.apply(cell), series.apply(divisor)))
                    .max(Comparator.comparingDouble(Ratio::measured))
                    .orElseThrow();
            return new Reading(
                    ratio.measured(), ratio.isOfLikeTurns(), ratio.in(Placement.CLOSE), ratio.in(Placement.APART));
        });
    }

    /** The median of each round's ratio of median round trips. A round's two turns meet the host in much the same state. */
    static Measure pairedRatio(Cell dividend, Cell divisor) {
        return new Measure(List.of(dividend.label(), divisor.label()), results -> {
            Series ratios = results.comparison().ratiosByRound(dividend, divisor);
            return new Reading(
                    ratios.median(),
                    true,
                    ratios.in(Placement.CLOSE).median(),
                    ratios.in(Placement.APART).median());
        });
    }

    /** The greatest that one of Gyre's figures is in any of these scenarios. */
    static Measure worst(List<Scenario> scenarios, ToDoubleBiFunction<Comparison, Scenario> figure) {
        return new Measure(
                scenarios.stream()
                        .map(scenario -> new Cell(Contenders.GYRE, scenario).label())
                        .toList(),
                results -> new Reading(scenarios.stream()
                        .mapToDouble(scenario -> figure.applyAsDouble(results.comparison(), scenario))
                        .max()
                        .orElseThrow()));
    }

    static Measure figure(String label) {
        return new Measure(List.of(label), results -> new Reading(results.figure(label)));
    }

    static Measure quotient(String dividend, String divisor) {
        return new Measure(
                List.of(dividend, divisor), results -> new Reading(results.figure(dividend) / results.figure(divisor)));
    }

    Reading read(Results results) {
        return reader.apply(results);
    }
}
