package dev.gyre.internal.bench.rivals;

/** One end of a two-way connection, whose messages carry a timestamp. One thread uses it. */
interface Link extends AutoCloseable {
    /** Returns false if the message must be offered again. */
    boolean send(long timestampNs);

    /** Shows its receiver the next message, if it has come, and returns the amount of work done. */
    int poll();

    @Override
    void close();
}
