package dev.gyre.internal.ros2.action;

import dev.gyre.DataWriter;
import dev.gyre.internal.ros2.entities.Alarm;
import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.action_msgs.msg.GoalStatusArray;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;

/** An action server's goals, and the topic that tells of their states. It is thread-safe. */
final class GoalTable<G, R, F> {
    private static final Duration RESULT_LIFESPAN = Duration.ofMinutes(1);

    /** Each status lists goals whole, so it keeps only the last that ended. Enough for a subscriber that misses some. */
    private static final int MAX_LISTED_ENDED = 32;

    /** A longer list is published at intervals, and not at each change. */
    private static final int MAX_LISTED_AT_ONCE = 2 * MAX_LISTED_ENDED;

    private static final Duration LONG_STATUS_INTERVAL = Duration.ofMillis(20);

    private final Map<UUID, Goal<G, R, F>> byId = new HashMap<>();
    private final Set<Goal<G, R, F>> listed = new LinkedHashSet<>();
    private final Queue<Goal<G, R, F>> listedEnded = new ArrayDeque<>();
    private final DataWriter<GoalStatusArray, ?> status;
    private final Delays delays;
    private final Alarm publishing;

    GoalTable(NodeParts node, DataWriter<GoalStatusArray, ?> status) {
        this.status = status;
        this.delays = node.delays();
        this.publishing = new Alarm(node, this::publish);
    }

    synchronized void add(Goal<G, R, F> goal) {
        byId.put(goal.id(), goal);
        listed.add(goal);
        onChanged();
    }

    synchronized Optional<Goal<G, R, F>> find(UUID id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** The goals that have not ended. */
    synchronized List<Goal<G, R, F>> active() {
        return listed.stream().filter(goal -> !goal.hasEnded()).toList();
    }

    /** Returns false if the goal is that far already. */
    synchronized boolean move(Goal<G, R, F> goal, byte next) {
        if (goal.hasEnded() || goal.status >= next) {
            return false;
        }
        goal.status = next;
        if (goal.hasEnded()) {
            listedEnded.add(goal);
            delays.after(RESULT_LIFESPAN, () -> forget(goal));
        }
        onChanged();
        return true;
    }

    private synchronized void forget(Goal<G, R, F> goal) {
        byId.remove(goal.id());
        if (listed.remove(goal)) {
            listedEnded.remove(goal);
        }
    }

    private void onChanged() {
        if (listed.size() <= MAX_LISTED_AT_ONCE) {
            publish();
        } else {
            publishing.within(LONG_STATUS_INTERVAL);
        }
    }

    /** A goal's end is published at least once before the goal leaves the list. */
    private synchronized void publish() {
        var all = new GoalStatusArray();
        for (Goal<G, R, F> goal : listed) {
            var entry = new GoalStatus();
            entry.goalInfo = Carriers.infoOf(goal.id(), goal.stamp);
            entry.status = goal.status;
            all.statusList.add(entry);
        }
        Endpoints.writeIfOpen(status, all);
        while (listedEnded.size() > MAX_LISTED_ENDED) {
            listed.remove(listedEnded.remove());
        }
    }
}
