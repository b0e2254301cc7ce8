package dev.gyre.internal.ros2.entities;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Runs retries and time-outs, one at a time. */
public interface Delays {
    /** Runs an action later, and returns what cancels it. */
    Runnable after(Duration delay, Runnable action);

    default void unlessDone(CompletableFuture<?> future, Duration delay, Runnable action) {
        Runnable cancel = after(delay, action);
        var _ = future.whenComplete((_, _) -> cancel.run());
    }

    /** Drops the actions that have not run. */
    void close();
}
