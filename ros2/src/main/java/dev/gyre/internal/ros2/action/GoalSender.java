package dev.gyre.internal.ros2.action;

import dev.gyre.DataReader;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.cdr.ActionType;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.ros2.action.Carriers.Pair;
import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.entities.Waits;
import dev.gyre.internal.ros2.service.Call;
import dev.gyre.internal.ros2.service.Client;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.ros2.ActionClient;
import dev.gyre.ros2.ClientGoal;
import dev.gyre.ros2.GoalOutcome;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.action_msgs.msg.GoalStatusArray;
import dev.gyre.ros2.action_msgs.srv.CancelGoal;
import dev.gyre.ros2.action_msgs.srv.CancelGoalRequest;
import dev.gyre.ros2.action_msgs.srv.CancelGoalResponse;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An action's client. It asks for a goal's result as soon as the goal is accepted.
 *
 * @param <G> the goal
 * @param <R> the result
 * @param <F> the feedback
 */
public final class GoalSender<G, R, F> implements ActionClient<G, R, F> {
    /** Feedback waits for the executor, and so may be shown a little after the result. */
    private static final Duration LAST_FEEDBACK_GRACE = Duration.ofSeconds(1);

    private final Map<UUID, Consumer<? super F>> listeners = new ConcurrentHashMap<>();
    private final Supplier<UUID> ids;
    private final Delays delays;
    private final String name;
    private final Participant participant;
    private final Carriers<G, R, F> carriers;
    private final DataReader<ValueReader> feedback;
    private final DataReader<GoalStatusArray.View> status;
    private final Client<UUID, Pair<Byte, R>> getResult;
    private final Client<CancelGoalRequest, CancelGoalResponse> cancelGoal;
    private final Client<Pair<UUID, G>, Pair<Boolean, Time>> sendGoal;
    private final ResultRequests<R> results;

    public GoalSender(NodeParts node, ActionNames names, ActionType<G, R, F> type, Supplier<UUID> ids) {
        this.ids = ids;
        this.name = names.action();
        this.participant = node.endpoints().participant();
        this.carriers = new Carriers<>(type);
        this.delays = node.delays();
        Endpoints endpoints = node.endpoints();
        feedback = endpoints.reader(DdsNames.TOPIC.of(names.feedback()), carriers.feedback, QosProfiles.DEFAULT);
        status = endpoints.reader(DdsNames.TOPIC.of(names.status()), GoalStatusArray.TYPE, QosProfiles.ACTION_STATUS);
        getResult = new Client<>(node, names.getResult(), carriers.getResult, QosProfiles.SERVICES, Client.Window.WIDE);
        cancelGoal = new Client<>(node, names.cancelGoal(), CancelGoal.TYPE, QosProfiles.SERVICES);
        sendGoal = new Client<>(node, names.sendGoal(), carriers.sendGoal, QosProfiles.SERVICES);
        results = new ResultRequests<>(node, getResult, status);
        node.callbacks().add(feedback, (view, _) -> onFeedback(carriers.feedback.copyOf(view)));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean waitForServer(Duration timeout) {
        return Waits.until(
                participant,
                feedback,
                () -> feedback.matched() > 0
                        && status.matched() > 0
                        && Stream.of(sendGoal, getResult, cancelGoal).allMatch(Client::isAvailable),
                timeout);
    }

    @Override
    public ClientGoal<R> send(G goal, Consumer<? super F> onFeedback, Duration timeout) {
        UUID id = ids.get();
        listeners.put(id, onFeedback);
        Call<Pair<Boolean, Time>> sending;
        try {
            sending = sendGoal.start(new Pair<>(id, goal), timeout, null);
        } catch (RuntimeException e) {
            listeners.remove(id);
            throw e;
        }
        CompletableFuture<Boolean> accepted = sending.response().thenApply(Pair::first);
        CompletableFuture<GoalOutcome<R>> outcome = accepted.thenCompose(isAccepted -> isAccepted
                ? outcomeOf(id, sending.answeredBy())
                : CompletableFuture.completedFuture(new Outcome<>(GoalOutcome.State.REJECTED, carriers.emptyResult())));
        var _ = outcome.whenComplete((_, _) -> delays.after(LAST_FEEDBACK_GRACE, () -> listeners.remove(id)));
        return new Sent(id, sending, accepted, outcome);
    }

    @Override
    public void close() {
        Stream.of(sendGoal, getResult, cancelGoal).forEach(Client::close);
        feedback.close();
        status.close();
    }

    private CompletableFuture<GoalOutcome<R>> outcomeOf(UUID id, @Nullable Guid server) {
        return results.resultOf(id, server).thenApply(ended -> new Outcome<>(stateOf(ended.first()), ended.second()));
    }

    private static GoalOutcome.State stateOf(byte status) {
        return switch (status) {
            case GoalStatus.STATUS_SUCCEEDED -> GoalOutcome.State.SUCCEEDED;
            case GoalStatus.STATUS_CANCELED -> GoalOutcome.State.CANCELED;
            case GoalStatus.STATUS_ABORTED -> GoalOutcome.State.ABORTED;
            default -> GoalOutcome.State.UNKNOWN;
        };
    }

    private void onFeedback(Pair<UUID, F> message) {
        Consumer<? super F> listener = listeners.get(message.first());
        if (listener != null) {
            listener.accept(message.second());
        }
    }

    private final class Sent implements ClientGoal<R> {
        private final UUID id;
        private final Call<Pair<Boolean, Time>> sending;
        private final CompletableFuture<Boolean> accepted;
        private final CompletableFuture<GoalOutcome<R>> outcome;

        Sent(
                UUID id,
                Call<Pair<Boolean, Time>> sending,
                CompletableFuture<Boolean> accepted,
                CompletableFuture<GoalOutcome<R>> outcome) {
            this.id = id;
            this.sending = sending;
            this.accepted = accepted;
            this.outcome = outcome;
        }

        @Override
        public UUID id() {
            return id;
        }

        @Override
        public CompletableFuture<Boolean> accepted() {
            return accepted;
        }

        @Override
        public CompletableFuture<GoalOutcome<R>> outcome() {
            return outcome;
        }

        /**
         * It waits until the server has dealt with the goal, even one that has timed out, or the request could overtake
         * the goal. It is sent even if no acceptance came, since the server may have started all the same.
         */
        @Override
        public CompletableFuture<Boolean> cancel(Duration timeout) {
            var request = new CancelGoalRequest();
            request.goalInfo = Carriers.infoOf(id, new Time());
            var isCanceling = new CompletableFuture<Boolean>();
            Runnable stopTimer = delays.after(
                    timeout,
                    () -> isCanceling.completeExceptionally(new TimeoutException(
                            name + " did not answer a request to cancel within " + timeout.toMillis() + " ms")));
            var _ = sendGoal.removalOf(sending)
                    .thenCompose(_ -> cancelGoal
                            .start(request, timeout, sending.answeredBy())
                            .response())
                    .whenComplete((response, failure) -> {
                        stopTimer.run();
                        if (failure == null) {
                            isCanceling.complete(!response.goalsCanceling.isEmpty());
                        } else {
                            isCanceling.completeExceptionally(failure);
                        }
                    });
            return isCanceling;
        }
    }

    private record Outcome<R>(State state, R result) implements GoalOutcome<R> {}
}
