package dev.gyre.internal.bench.rivals;

import java.time.Duration;

/** One end of a two-way connection, whose messages carry a number. One thread uses it. */
interface Link extends AutoCloseable {
    /** For every time-out by which a peer is given up. Both ends are stopped while other contenders run. */
    Duration LEASE = Duration.ofHours(1);

    /** Gets ready for a turn's messages. */
    void prepare(Workload workload);

    boolean isConnected();

    /** Returns false if the message must be offered again. A stream's may wait for {@link #maintain} or a flush. */
    boolean send(int number);

    default void flush() {}

    /** Shows its receiver the messages that have come, and returns 0 if nothing has. */
    int poll();

    /** Does the housekeeping that need not be done for each message. It never blocks. */
    default void maintain() {}

    @Override
    void close();
}
