package dev.gyre.internal.ros2.entities;

import dev.gyre.Condition;
import org.jspecify.annotations.Nullable;

/** Something that an executor runs for a node. Times are by the participant's monotonic clock. */
public interface Callback {
    /** Does a bounded amount of what is due, and returns how much. */
    int run(long nowNs);

    /** How long it can wait, if its condition is not triggered meanwhile. */
    default long delayNs(long nowNs) {
        return Long.MAX_VALUE;
    }

    default @Nullable Condition condition() {
        return null;
    }

    boolean isClosed();
}
