package dev.gyre;

import java.time.Duration;

/**
 * What writers and readers have in common. A call that waits returns false when its time is up, the endpoint closes or
 * the thread is interrupted, which it then stays.
 */
public interface Endpoint extends AutoCloseable {
    Guid guid();

    Qos qos();

    /** The number of endpoints matched now. */
    int matched();

    /**
     * Waits until at least {@code count} endpoints are matched. A writer also waits until those readers know of it, so
     * that what it writes next reaches them.
     */
    boolean waitForMatch(int count, Duration timeout);

    Metrics metrics();

    /** Always succeeds, however often it is called. Loans and samples in hand stay valid until they are closed. */
    @Override
    void close();
}
