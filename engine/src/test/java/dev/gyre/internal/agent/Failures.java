package dev.gyre.internal.agent;

import dev.gyre.internal.metrics.Counters;

/** Lets the simulator stop a participant for good, as an agent that cannot go on does. */
public final class Failures {
    private Failures() {}

    public static void report(Failure failure, Throwable error, Counters counters) {
        failure.report(error, counters);
    }
}
