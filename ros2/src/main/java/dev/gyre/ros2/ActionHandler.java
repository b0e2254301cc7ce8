package dev.gyre.ros2;

/**
 * Serves an action. Its methods run on the executor.
 *
 * @param <G> the goal
 * @param <R> the result
 * @param <F> the feedback
 */
@FunctionalInterface
public interface ActionHandler<G, R, F> {
    /** Starts on a goal that was accepted. Long work belongs on a timer or another thread, which then ends the goal. If it
     * throws, the goal is aborted. */
    void execute(ServerGoal<G, R, F> goal);

    default boolean accepts(G goal) {
        return true;
    }

    /** If so, the goal's {@link ServerGoal#isCanceling()} becomes true. */
    default boolean mayCancel(ServerGoal<G, R, F> goal) {
        return true;
    }
}
