package dev.gyre.internal.cli.perf;

import dev.gyre.internal.cli.common.Results;

/** What a hot thread has counted and timed, as the thread that reports sees it. */
public interface Measurement {
    /** The samples or round trips so far. */
    long samples();

    /** Adds its own figures to the line of a second that has just ended. */
    default void report(Results line, boolean isWarm) {}

    /** Adds its own figures to the summary, once the hot thread has ended. */
    default void summarize(Results summary, boolean isWarm) {}
}
