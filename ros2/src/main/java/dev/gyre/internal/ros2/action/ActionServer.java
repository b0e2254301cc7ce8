package dev.gyre.internal.ros2.action;

import dev.gyre.DataWriter;
import dev.gyre.Qos;
import dev.gyre.cdr.ActionType;
import dev.gyre.internal.ros2.action.Carriers.Pair;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.service.Server;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.ros2.ActionHandler;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Service;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.action_msgs.msg.GoalInfo;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.action_msgs.msg.GoalStatusArray;
import dev.gyre.ros2.action_msgs.srv.CancelGoal;
import dev.gyre.ros2.action_msgs.srv.CancelGoalResponse;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Answers an action's three services, and runs its handler.
 *
 * @param <G> the goal
 * @param <R> the result
 * @param <F> the feedback
 */
public final class ActionServer<G, R, F> implements Service {
    private static final UUID NO_GOAL = new UUID(0, 0);

    final GoalTable<G, R, F> goals;

    private final String name;
    private final Carriers<G, R, F> carriers;
    private final ActionHandler<G, R, F> handler;
    private final DataWriter<Pair<UUID, F>, ?> feedback;
    private final DataWriter<GoalStatusArray, ?> status;
    private final List<Service> services;
    private final Supplier<Time> clock;

    public ActionServer(
            NodeParts node,
            ActionNames names,
            ActionType<G, R, F> type,
            ActionHandler<G, R, F> handler,
            Supplier<Time> clock) {
        this.name = names.action();
        this.carriers = new Carriers<>(type);
        this.handler = handler;
        this.clock = clock;
        Endpoints endpoints = node.endpoints();
        feedback = endpoints.writer(DdsNames.TOPIC.of(names.feedback()), carriers.feedback, QosProfiles.DEFAULT);
        status = endpoints.writer(DdsNames.TOPIC.of(names.status()), GoalStatusArray.TYPE, QosProfiles.ACTION_STATUS);
        goals = new GoalTable<>(node, status);
        Qos qos = QosProfiles.SERVICES;
        // Goals may keep all of a reentrant group's threads until they are canceled.
        NodeParts control = node.callbacks().isReentrant() ? node.inDefaultGroup() : node;
        services = List.of(
                Server.of(control, names.getResult(), carriers.getResult, qos, this::onGetResult),
                new Server<>(
                        control,
                        names.cancelGoal(),
                        CancelGoal.TYPE,
                        qos,
                        (request, reply) -> reply.complete(onCancel(request.goalInfo))),
                new Server<>(node, names.sendGoal(), carriers.sendGoal, qos, this::onGoal));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void close() {
        services.forEach(Service::close);
        feedback.close();
        status.close();
    }

    void publishFeedback(UUID id, F value) {
        Endpoints.writeIfOpen(feedback, new Pair<>(id, value));
    }

    /** The client hears that its goal is accepted before the work, and so its feedback, begins. */
    private void onGoal(Pair<UUID, G> request, CompletableFuture<Pair<Boolean, Time>> reply) {
        var goal = new Goal<>(this, request.first(), request.second(), clock.get());
        boolean isAccepted = goals.find(goal.id()).isEmpty() && handler.accepts(goal.goal());
        if (isAccepted) {
            goals.add(goal); // Before the reply, since another thread may serve what the client asks next.
        }
        reply.complete(new Pair<>(isAccepted, goal.stamp));
        if (isAccepted) {
            goals.move(goal, GoalStatus.STATUS_EXECUTING);
            execute(goal);
        }
    }

    private void execute(Goal<G, R, F> goal) {
        try {
            handler.execute(goal);
        } catch (RuntimeException | Error e) {
            goal.tryEnd(GoalStatus.STATUS_ABORTED, carriers.emptyResult());
            throw e;
        }
    }

    private CompletableFuture<Pair<Byte, R>> onGetResult(UUID id) {
        return goals.find(id)
                .map(goal -> goal.result)
                .orElseGet(() -> CompletableFuture.completedFuture(
                        new Pair<>(GoalStatus.STATUS_UNKNOWN, carriers.emptyResult())));
    }

    /** A request names one goal, or all that were accepted up to a time, or both; with neither it means all. */
    private CancelGoalResponse onCancel(GoalInfo wanted) {
        UUID id = Carriers.idOf(wanted);
        long untilNs = Times.toNanos(wanted.stamp);
        boolean isForAll = id.equals(NO_GOAL) && untilNs == 0;
        boolean isForOne = !id.equals(NO_GOAL) && untilNs == 0;
        List<Goal<G, R, F>> named = isForOne
                ? goals.find(id).stream().toList()
                : goals.active().stream()
                        .filter(goal -> isForAll || goal.id().equals(id) || Times.toNanos(goal.stamp) <= untilNs)
                        .toList();
        var response = new CancelGoalResponse();
        for (Goal<G, R, F> goal : named) {
            if (goal.isCanceling()
                    || (!goal.hasEnded() && handler.mayCancel(goal) && goals.move(goal, GoalStatus.STATUS_CANCELING))) {
                response.goalsCanceling.add(Carriers.infoOf(goal.id(), goal.stamp));
            }
        }
        if (response.goalsCanceling.isEmpty()) {
            response.returnCode = whyNone(named, isForOne);
        }
        return response;
    }

    private byte whyNone(List<Goal<G, R, F>> named, boolean isForOne) {
        if (named.stream().anyMatch(goal -> !goal.hasEnded())) {
            return CancelGoalResponse.ERROR_REJECTED;
        }
        if (!isForOne) {
            return CancelGoalResponse.ERROR_NONE;
        }
        return named.isEmpty() ? CancelGoalResponse.ERROR_UNKNOWN_GOAL_ID : CancelGoalResponse.ERROR_GOAL_TERMINATED;
    }
}
