package dev.gyre.internal.ros2.action;

import dev.gyre.internal.ros2.action.Carriers.Pair;
import dev.gyre.ros2.ServerGoal;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The state machine of one goal in its server. The lock of its {@link GoalTable} guards changes. */
final class Goal<G, R, F> implements ServerGoal<G, R, F> {
    final CompletableFuture<Pair<Byte, R>> result = new CompletableFuture<>();
    final Time stamp;
    volatile byte status = GoalStatus.STATUS_ACCEPTED;

    private final ActionServer<G, R, F> server;
    private final UUID id;
    private final G goal;

    Goal(ActionServer<G, R, F> server, UUID id, G goal, Time stamp) {
        this.server = server;
        this.id = id;
        this.goal = goal;
        this.stamp = stamp;
    }

    @Override
    public UUID id() {
        return id;
    }

    @Override
    public G goal() {
        return goal;
    }

    @Override
    public void publishFeedback(F feedback) {
        server.publishFeedback(id, feedback);
    }

    @Override
    public boolean isCanceling() {
        return status == GoalStatus.STATUS_CANCELING;
    }

    @Override
    public void succeed(R value) {
        end(GoalStatus.STATUS_SUCCEEDED, value);
    }

    @Override
    public void abort(R value) {
        end(GoalStatus.STATUS_ABORTED, value);
    }

    @Override
    public void cancel(R value) {
        if (!isCanceling()) {
            throw new IllegalStateException("Only a goal that is canceling can be canceled: abort any other");
        }
        end(GoalStatus.STATUS_CANCELED, value);
    }

    boolean hasEnded() {
        return status >= GoalStatus.STATUS_SUCCEEDED;
    }

    /** Returns false if it has ended already. */
    boolean tryEnd(byte finalStatus, R value) {
        boolean isEnded = server.goals.move(this, finalStatus);
        if (isEnded) {
            result.complete(new Pair<>(finalStatus, value));
        }
        return isEnded;
    }

    private void end(byte finalStatus, R value) {
        if (!tryEnd(finalStatus, value)) {
            throw new IllegalStateException("The goal has ended already");
        }
    }
}
