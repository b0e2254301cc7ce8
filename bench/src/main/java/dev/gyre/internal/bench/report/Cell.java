package dev.gyre.internal.bench.report;

/** One contender at one scenario. */
record Cell(String contender, Scenario scenario) {
    /** What {@code --only} is matched against. */
    String label() {
        return contender + ": " + scenario.title();
    }
}
