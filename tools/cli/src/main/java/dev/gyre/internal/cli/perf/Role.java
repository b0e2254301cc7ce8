package dev.gyre.internal.cli.perf;

import dev.gyre.DataReader;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import java.time.Duration;
import java.util.List;

/** One end of a measurement. The hot thread works, and the command's thread reports. */
interface Role extends Measurement {
    /** On the hot thread: does a bounded amount of work, and says how much. */
    int doWork();

    /** On the hot thread: returns at once if there is a peer to work with, and otherwise sleeps until there is. */
    void awaitPeer(Duration timeout);

    /** On the hot thread, while every peer shares memory: carries on for a moment with no duty cycle. */
    default int spin() {
        return 0;
    }

    /** Those whose samples it measures. */
    List<Endpoint> endpoints();

    /** Once the hot thread has ended: whether a matched participant had a part in those samples. */
    default boolean hasMeasured(Guid participant) {
        return true;
    }

    static void awaitMatch(DataReader<?> reader, Duration timeout) {
        if (reader.matched() == 0) {
            reader.waitForMatch(1, timeout);
        }
    }
}
