package dev.gyre.internal.cli.perf;

import dev.gyre.DataReader;
import java.time.Duration;

/** One end of a measurement. The hot thread works, and the command's thread reports. */
interface Role extends Measurement {
    /** On the hot thread: does a bounded amount of work, and says how much. */
    int doWork();

    /** On the hot thread: returns at once if there is a peer to work with, and otherwise sleeps until there is. */
    void awaitPeer(Duration timeout);

    static void awaitMatch(DataReader<?> reader, Duration timeout) {
        if (reader.matched() == 0) {
            reader.waitForMatch(1, timeout);
        }
    }
}
