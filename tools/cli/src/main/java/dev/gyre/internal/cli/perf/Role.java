package dev.gyre.internal.cli.perf;

import dev.gyre.DataReader;
import dev.gyre.internal.cli.common.Results;
import java.time.Duration;

/** One end of a measurement. The hot thread works, and the command's thread reports. */
interface Role {
    /** On the hot thread: does a bounded amount of work, and says how much. */
    int doWork();

    /** On the hot thread: returns at once if there is a peer to work with, and otherwise sleeps until there is. */
    void awaitPeer(Duration timeout);

    /** The samples or round trips so far. */
    long samples();

    /** Adds the role's own figures to the line of a second that has just ended. */
    default void report(Results line, boolean isWarm) {}

    /** Adds the role's own figures to the summary, once the hot thread has ended. */
    void summarize(Results summary, boolean isWarm);

    static void awaitMatch(DataReader<?> reader, Duration timeout) {
        if (reader.matched() == 0) {
            reader.waitForMatch(1, timeout);
        }
    }
}
