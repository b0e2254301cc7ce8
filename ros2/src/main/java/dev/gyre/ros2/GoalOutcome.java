package dev.gyre.ros2;

/**
 * How a goal ended.
 *
 * @param <R> the result
 * @param result the type's default if the goal was rejected or unknown
 */
public record GoalOutcome<R>(State state, R result) {
    /** The ways in which a goal can end. */
    public enum State {
        SUCCEEDED,
        CANCELED,
        ABORTED,
        REJECTED,
        /** The server no longer knows of it. */
        UNKNOWN
    }
}
