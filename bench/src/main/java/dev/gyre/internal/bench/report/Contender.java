package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Scenario.Medium;
import java.util.List;
import java.util.function.Predicate;

/** Two programs, and the scenarios that they run, in order. All of those have one medium. */
record Contender(String name, Side measurer, Side partner, List<Scenario> scenarios) {
    /** A driver, and the first of its arguments. */
    record Side(Drivers.Kind driver, String variant) {}

    Contender(String name, Side both, List<Scenario> scenarios) {
        this(name, both, both, scenarios);
    }

    Medium medium() {
        return scenarios.getFirst().medium();
    }

    /** Whether both ends sleep between pings, so that they need no CPUs of their own and no stopping. */
    boolean sleeps() {
        return scenarios.getFirst().sleeps();
    }

    boolean hasJvm() {
        return measurer.driver == Drivers.Kind.GYRE
                || measurer.driver == Drivers.Kind.BARE_JAVA
                || measurer.driver == Drivers.Kind.AERON;
    }

    Contender at(Predicate<Scenario> isKept) {
        return new Contender(
                name, measurer, partner, scenarios.stream().filter(isKept).toList());
    }

    String label(Scenario scenario) {
        return new Cell(name, scenario).label();
    }
}
