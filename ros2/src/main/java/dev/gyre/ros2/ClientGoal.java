package dev.gyre.ros2;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * A goal that has been sent.
 *
 * @param <R> the result
 */
public interface ClientGoal<R> {
    UUID id();

    CompletableFuture<Boolean> accepted();

    /** How it ended. It fails if the server did not answer in time, or has gone. */
    CompletableFuture<GoalOutcome<R>> outcome();

    /** Asks the server to stop, and completes with whether it will. The time includes any wait for it to get to the goal. */
    CompletableFuture<Boolean> cancel(Duration timeout);
}
