package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Turn.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The turns of all contenders, and what they come to. */
final class Comparison {
    private final List<Turn> turns;
    private final Map<String, Histogram> latenciesByTag;
    private final Series probes;

    Comparison(List<Turn> turns, Map<String, Histogram> latenciesByTag) {
        this.turns = turns;
        this.latenciesByTag = latenciesByTag;
        probes = series(figures(turns.stream()), turn -> (double) turn.lineBeforeNs());
    }

    /** The median round trip in microseconds, or the samples a second. */
    Series headline(String contender, Scenario scenario) {
        return series(contender, scenario, scenario.isStream() ? Figures::samplesPerSecond : Figures::p50Us);
    }

    /** A figure that only some turns have. */
    Series optional(String contender, Scenario scenario, Function<Figures, @Nullable Double> figure) {
        return series(
                figures(of(contender, scenario)).filter(turn -> figure.apply(turn) != null),
                turn -> Objects.requireNonNull(figure.apply(turn)));
    }

    Series series(String contender, Scenario scenario, ToDoubleFunction<Figures> figure) {
        return series(figures(of(contender, scenario)), figure);
    }

    /** One's median round trip over the other's, for each round in which both had a turn. */
    Series ratiosByRound(Cell dividend, Cell divisor) {
        var ratios = new ArrayList<Series.Value>();
        of(dividend.contender(), dividend.scenario()).forEach(turn -> {
            Figures above = turn.figures();
            if (above != null) {
                figures(of(divisor.contender(), divisor.scenario()).filter(other -> other.round() == turn.round()))
                        .forEach(below -> ratios.add(
                                new Series.Value(above.p50Us() / below.p50Us(), Placement.of(above, below))));
            }
        });
        return new Series(ratios);
    }

    /** NaN for a contender without a Java heap. */
    double worstGarbage(String contender, Scenario scenario) {
        return optional(contender, scenario, Figures::allocatedBytesPerSample).max();
    }

    /** The round trips of all turns together. */
    Optional<Histogram> latenciesNs(String contender, Scenario scenario) {
        return Optional.ofNullable(latenciesByTag.get(RawResults.tag(contender, scenario)));
    }

    /** A cache line's round trip before each turn of the run, in nanoseconds. */
    Series probes() {
        return probes;
    }

    /** Whether enough of its turns had the placement that most of the run had. */
    boolean hasUsualTurns(Series series) {
        return series.in(usualPlacement()).turns() >= Math.min(Series.MIN_TURNS, series.turns());
    }

    /** The median of the turns in the usual placement, or of all if too few had it. */
    double typical(Series series) {
        return (hasUsualTurns(series) ? series.in(usualPlacement()) : series).median();
    }

    Placement usualPlacement() {
        return probes.in(Placement.APART).turns() > probes.in(Placement.CLOSE).turns()
                ? Placement.APART
                : Placement.CLOSE;
    }

    /** Those that had a turn at any of these: Gyre's first, and then by name. */
    List<String> contenders(List<Scenario> scenarios) {
        return turns.stream()
                .filter(turn -> scenarios.contains(turn.scenario()))
                .map(Turn::contender)
                .distinct()
                .sorted(Comparator.comparing((String name) -> !name.startsWith(Contenders.GYRE))
                        .thenComparing(name -> name))
                .toList();
    }

    boolean hasFailed(String contender, Scenario scenario) {
        return of(contender, scenario).anyMatch(turn -> turn.failure() != null);
    }

    List<Turn> failures() {
        return turns.stream().filter(turn -> turn.failure() != null).toList();
    }

    private static Series series(Stream<Figures> turns, ToDoubleFunction<Figures> figure) {
        return new Series(turns.map(turn -> new Series.Value(figure.applyAsDouble(turn), Placement.of(turn)))
                .toList());
    }

    private Stream<Turn> of(String contender, Scenario scenario) {
        return turns.stream()
                .filter(turn ->
                        turn.scenario().equals(scenario) && turn.contender().equals(contender));
    }

    private static Stream<Figures> figures(Stream<Turn> turns) {
        return turns.map(Turn::figures).filter(Objects::nonNull);
    }
}
