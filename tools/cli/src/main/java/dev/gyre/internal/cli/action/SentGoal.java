package dev.gyre.internal.cli.action;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.watch.Wait;
import dev.gyre.ros2.ActionClient;
import dev.gyre.ros2.ClientGoal;
import dev.gyre.ros2.GoalOutcome;
import dev.gyre.ros2.NodeExecutor;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** One goal, from its sending to its end. If the command ends first, it does not leave the goal running unasked. */
final class SentGoal {
    private static final Duration LOOK_INTERVAL = Duration.ofMillis(10);

    /** Within the time that a signal leaves a command. */
    private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(5);

    private final String action;
    private final GoalEvents events;
    private final ClientGoal<Map<String, Object>> goal;
    private boolean showsFeedback;
    private boolean isAcceptanceShown;

    SentGoal(
            ActionClient<Map<String, Object>, Map<String, Object>, Map<String, Object>> client,
            Map<String, Object> values,
            GoalEvents events,
            boolean showsFeedback) {
        this.action = client.name();
        this.events = events;
        this.showsFeedback = showsFeedback;
        this.goal = client.send(values, this::onFeedback, Qos.INFINITE);
    }

    void follow(NodeExecutor executor, Wait wait) {
        try {
            spinUntil(executor, wait::isOver);
        } catch (RuntimeException cannotPrint) {
            showsFeedback = false;
            isAcceptanceShown = true;
            cancel(executor);
            throw cannotPrint;
        }
        if (!goal.outcome().isDone()) {
            events.shell().say((events.shell().isSignalled() ? "" : "the time is up: ") + "canceling the goal");
            cancel(executor);
        }
        if (goal.outcome().isCompletedExceptionally()) {
            throw CommandFailure.notDone(
                    String.valueOf(goal.outcome().exceptionNow().getMessage()));
        }
        GoalOutcome<Map<String, Object>> outcome = goal.outcome().resultNow();
        if (outcome.state() == GoalOutcome.State.REJECTED) {
            events.rejected(goal.id());
        } else {
            events.result(goal.id(), outcome);
        }
        if (outcome.state() != GoalOutcome.State.SUCCEEDED) {
            throw CommandFailure.notDone(
                    outcome.state() == GoalOutcome.State.UNKNOWN
                            ? action + " no longer knows of the goal"
                            : "the goal was " + outcome.state().name().toLowerCase(Locale.ROOT));
        }
    }

    private void cancel(NodeExecutor executor) {
        CompletableFuture<Boolean> isCanceling = goal.cancel(CANCEL_TIMEOUT);
        long startNs = System.nanoTime();
        spinUntil(executor, () -> System.nanoTime() - startNs >= CANCEL_TIMEOUT.toNanos());
        if (!goal.outcome().isDone()) {
            String answer = isCanceling.state() != CompletableFuture.State.SUCCESS
                    ? "has not answered the request to cancel"
                    : isCanceling.resultNow() ? "has yet to stop" : "has refused to cancel";
            throw CommandFailure.notDone("%s %s goal %s, which may still be running"
                    .formatted(action, answer, GoalEvents.textOf(goal.id())));
        }
    }

    /** It also ends with the goal, once the feedback that has come is shown. */
    private void spinUntil(NodeExecutor executor, BooleanSupplier isOver) {
        while (!goal.outcome().isDone() && !isOver.getAsBoolean()) {
            executor.spinOnce(LOOK_INTERVAL);
            showAcceptanceIfKnown();
        }
        executor.spinOnce();
        showAcceptanceIfKnown();
    }

    private void showAcceptanceIfKnown() {
        if (goal.accepted().state() == CompletableFuture.State.SUCCESS
                && goal.accepted().resultNow()) {
            showAcceptance();
        }
    }

    private void showAcceptance() {
        if (!isAcceptanceShown) {
            isAcceptanceShown = true;
            events.accepted(goal.id());
        }
    }

    /** Feedback may overtake the reply that accepts the goal. */
    private void onFeedback(Map<String, Object> feedback) {
        if (showsFeedback) {
            showAcceptance();
            events.feedback(goal.id(), feedback);
        }
    }
}
