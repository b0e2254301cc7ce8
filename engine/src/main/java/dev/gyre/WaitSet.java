package dev.gyre;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Lets a thread sleep until any of several conditions of one participant holds. It is thread-safe. */
public interface WaitSet extends AutoCloseable {
    /** Does nothing if the condition is attached already. */
    void attach(Condition condition);

    void detach(Condition condition);

    /**
     * Waits, allocating nothing, until an attached condition is triggered. Ask the conditions which.
     *
     * @return false if the time is up, the thread is interrupted, or this or its participant is closed
     */
    default boolean await(Duration timeout) {
        return awaitNanos(TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** As {@link #await}, for a loop that works out each timeout and must make no garbage. */
    boolean awaitNanos(long timeoutNs);

    /** Detaches every condition, and ends any wait. */
    @Override
    void close();
}
