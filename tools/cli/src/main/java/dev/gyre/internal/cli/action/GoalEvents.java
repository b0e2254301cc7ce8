package dev.gyre.internal.cli.action;

import dev.gyre.internal.cli.watch.Shell;
import dev.gyre.internal.dynamic.Notation;
import dev.gyre.internal.dynamic.Trees;
import dev.gyre.ros2.GoalOutcome;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Prints what becomes of goals, in the words of {@code ros2 action} or as JSON. */
record GoalEvents(Shell shell, boolean isJson) {
    /** As ROS's tools write it. */
    static String textOf(UUID id) {
        return id.toString().replace("-", "");
    }

    void accepted(UUID id) {
        print("Goal accepted with ID: " + textOf(id), "accepted", id, Map.of());
    }

    void rejected(UUID id) {
        print("Goal was rejected.", "rejected", id, Map.of());
    }

    void canceling(UUID id) {
        print("Canceling goal " + textOf(id), "canceling", id, Map.of());
    }

    void feedback(UUID id, Map<String, Object> feedback) {
        print("Feedback:\n" + indented(feedback), "feedback", id, Map.of("feedback", Trees.shown(feedback)));
    }

    void result(UUID id, GoalOutcome<Map<String, Object>> outcome) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("status", outcome.state().name());
        keys.put("result", Trees.shown(outcome.result()));
        String text =
                "Result:\n%s\nGoal finished with status: %s".formatted(indented(outcome.result()), outcome.state());
        print(text, "result", id, keys);
    }

    private static String indented(Map<String, Object> message) {
        return Notation.YAML.format(Trees.shown(message)).indent(4).stripTrailing();
    }

    private void print(String text, String event, UUID id, Map<String, Object> keys) {
        if (isJson) {
            Map<String, Object> line = new LinkedHashMap<>();
            line.put("event", event);
            line.put("goal_id", textOf(id));
            line.putAll(keys);
            shell.printJson(line);
        } else {
            shell.print(text);
        }
    }
}
