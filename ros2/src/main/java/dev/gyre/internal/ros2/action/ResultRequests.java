package dev.gyre.internal.ros2.action;

import dev.gyre.DataReader;
import dev.gyre.Guid;
import dev.gyre.internal.ros2.action.Carriers.Pair;
import dev.gyre.internal.ros2.entities.Alarm;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.service.Call;
import dev.gyre.internal.ros2.service.Client;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.action_msgs.msg.GoalStatusArray;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Gets the results of a client's goals. Asking for a result twice does no harm, so a request that is lost is made again.
 *
 * @param <R> the result
 */
final class ResultRequests<R> {
    /** For the rest of a server to be discovered, once it has accepted a goal. */
    private static final Duration DISCOVERY_TIMEOUT = Duration.ofSeconds(10);

    private static final Duration STATUS_INTERVAL = Duration.ofSeconds(1);

    /** Half of the history of a ROS server, which would drop a burst of repeats as it did the first requests. */
    private static final int REPEATS_AT_ONCE = 5;

    private final Queue<Awaited> overdue = new ConcurrentLinkedQueue<>();
    private final Map<UUID, Awaited> awaited = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Client<UUID, Pair<Byte, R>> client;
    private final DataReader<GoalStatusArray.View> status;
    private final Alarm readingStatus;

    ResultRequests(NodeParts node, Client<UUID, Pair<Byte, R>> client, DataReader<GoalStatusArray.View> status) {
        this.client = client;
        this.status = status;
        this.readingStatus = new Alarm(node, this::readStatus);
    }

    /** Only the participant that accepted the goal is heeded: another server answers that it knows of none. */
    CompletableFuture<Pair<Byte, R>> resultOf(UUID id, @Nullable Guid server) {
        var goal = new Awaited(id, server);
        awaited.put(id, goal);
        var _ = goal.result.whenComplete((_, _) -> awaited.remove(id));
        goal.ask();
        readingStatus.within(STATUS_INTERVAL);
        return goal.result;
    }

    /**
     * A ROS server that is sent many requests at once drops some. The only sign is a goal that has no result though the
     * status no longer lists it as running.
     */
    private void readStatus() {
        List<Awaited> atRisk = List.copyOf(awaited.values()).stream()
                .filter(Awaited::mayBeDropped)
                .toList();
        Set<UUID> running = new HashSet<>();
        if (!atRisk.isEmpty() && status.readLatest((view, _) -> addRunning(view.copyTo(null), running))) {
            atRisk.forEach(goal -> goal.onStatus(running.contains(goal.id)));
        }
        for (int i = 0; i < REPEATS_AT_ONCE; i++) {
            askForNextOverdue();
        }
        if (!awaited.isEmpty()) {
            readingStatus.within(STATUS_INTERVAL);
        }
    }

    private static void addRunning(GoalStatusArray all, Set<UUID> running) {
        all.statusList.stream()
                .filter(entry -> entry.status < GoalStatus.STATUS_SUCCEEDED)
                .forEach(entry -> running.add(Carriers.idOf(entry.goalInfo)));
    }

    /** Each answer makes room for the next repeat. */
    private void askForNextOverdue() {
        for (Awaited goal = overdue.poll(); goal != null; goal = overdue.poll()) {
            if (!goal.result.isDone()) {
                goal.ask();
                goal.isOverdue = false;
                if (!goal.isRepeated.getAndSet(true)) {
                    var _ = goal.result.thenRun(this::askForNextOverdue);
                }
                return;
            }
        }
    }

    private final class Awaited {
        final CompletableFuture<Pair<Byte, R>> result = new CompletableFuture<>();

        final AtomicBoolean isRepeated = new AtomicBoolean();
        volatile boolean isOverdue;

        private volatile @Nullable Call<?> lastCall;

        /** The intervals for which it has not been running. This and the next belong to the alarm. */
        private long intervals;

        /** It doubles with each repeat, since a long result may only be slow to come. */
        private long intervalsToWait = 1;

        private final UUID id;
        private final @Nullable Guid server;

        Awaited(UUID id, @Nullable Guid server) {
            this.id = id;
            this.server = server;
        }

        boolean mayBeDropped() {
            Call<?> call = lastCall;
            return !isOverdue && call != null && call.mayBeDroppedSilently();
        }

        void onStatus(boolean isRunning) {
            intervals = isRunning ? 0 : intervals + 1;
            if (intervals > intervalsToWait) {
                intervals = 0;
                intervalsToWait *= 2;
                isOverdue = true;
                overdue.add(this);
            }
        }

        void ask() {
            Call<Pair<Byte, R>> call;
            try {
                call = client.startUnlimited(id, DISCOVERY_TIMEOUT, server);
            } catch (IllegalStateException closed) {
                result.cancel(false);
                return;
            }
            lastCall = call;
            var _ = result.whenComplete((_, _) -> call.response().cancel(false));
            var _ = call.response().whenComplete((reply, failure) -> {
                if (failure == null) {
                    result.complete(reply);
                } else if (call.isLost() && !result.isDone()) {
                    ask();
                } else {
                    result.completeExceptionally(failure);
                }
            });
        }
    }
}
