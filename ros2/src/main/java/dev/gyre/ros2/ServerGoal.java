package dev.gyre.ros2;

import java.util.UUID;

/**
 * A goal that a server is working on. Any thread may use it. Ending it a second time throws {@link
 * IllegalStateException}.
 *
 * @param <G> the goal
 * @param <R> the result, which must not be changed once it is given
 * @param <F> the feedback
 */
public interface ServerGoal<G, R, F> {
    UUID id();

    G goal();

    void publishFeedback(F feedback);

    /** Whether the client wants it stopped. It is for the server to do so, and then call {@link #cancel}. */
    boolean isCanceling();

    void succeed(R result);

    void abort(R result);

    /** Throws {@link IllegalStateException} unless {@link #isCanceling()}. */
    void cancel(R result);
}
