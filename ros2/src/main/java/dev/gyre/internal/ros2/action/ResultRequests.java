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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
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

    /** A ROS server that is sent many requests at once drops some. The only sign is a goal that ends with no result. */
    private void readStatus() {
        List.copyOf(awaited.values()).forEach(Awaited::askOnceMoreIfEnded);
        status.readLatest((view, _) -> view.copyTo(null).statusList.forEach(entry -> {
            Awaited goal = awaited.get(Carriers.idOf(entry.goalInfo));
            if (goal != null && entry.status >= GoalStatus.STATUS_SUCCEEDED) {
                goal.hasEnded = true;
            }
        }));
        if (!awaited.isEmpty()) {
            readingStatus.within(STATUS_INTERVAL);
        }
    }

    private final class Awaited {
        final CompletableFuture<Pair<Byte, R>> result = new CompletableFuture<>();

        /** This and the next belong to the alarm. */
        boolean hasEnded;

        private boolean hasAskedOnceMore;
        private final UUID id;
        private final @Nullable Guid server;

        Awaited(UUID id, @Nullable Guid server) {
            this.id = id;
            this.server = server;
        }

        void askOnceMoreIfEnded() {
            if (hasEnded && !hasAskedOnceMore) {
                hasAskedOnceMore = true;
                ask();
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
