package dev.gyre.ros2;

import java.time.Duration;
import java.util.function.Consumer;

/**
 * Sends goals to an action server. It is thread-safe. Feedback is shown on the executor, and futures complete as a
 * {@link ServiceClient}'s do.
 *
 * @param <G> the goal
 * @param <R> the result
 * @param <F> the feedback
 */
public interface ActionClient<G, R, F> extends AutoCloseable {
    /** Its final name. */
    String name();

    /** Waits until all five parts of a server can be reached. */
    boolean waitForServer(Duration timeout);

    /** Sends a goal. The time is for the server to appear and to accept or reject it, and not for the work. */
    ClientGoal<R> send(G goal, Consumer<? super F> onFeedback, Duration timeout);

    @Override
    void close();
}
