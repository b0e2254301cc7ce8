package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Measure.Reading;
import java.util.List;

/** Goals beside what was measured. */
final class Verdicts {
    private final Table table =
            new Table("Goal", "Measured", "Must reach", "Aim", "CPUs close", "CPUs apart", "Verdict");
    private boolean areAllMet = true;

    Verdicts(List<Goal> goals, Results results) {
        for (Goal goal : goals) {
            Reading reading = goal.measure().read(results);
            boolean isMet = goal.mustReach().admits(reading.figure());
            table.row(
                    goal.title(),
                    Table.figure(reading.figure()) + (reading.isOfLikeTurns() ? "" : " †"),
                    goal.mustReach().text(),
                    goal.aim().text().apply(results),
                    Table.figure(reading.close()),
                    Table.figure(reading.apart()),
                    isMet ? "met" : Double.isNaN(reading.figure()) ? "**not measured**" : "**missed**");
            areAllMet &= isMet;
        }
    }

    boolean areAllMet() {
        return areAllMet;
    }

    Table table() {
        return table;
    }
}
