package dev.gyre.internal.ros2.action;

import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.ros2.Node;

/** The final names of an action and of its five parts. */
public record ActionNames(
        String action, String sendGoal, String getResult, String cancelGoal, String feedback, String status) {
    /** As rcl does: remaps the action's name as a topic's, and then each part as the service or topic that it is. */
    public static ActionNames resolve(String name, Node node) {
        String action = node.resolveTopicName(name);
        String prefix = action + DdsNames.ACTION;
        return new ActionNames(
                action,
                node.resolveServiceName(prefix + "send_goal"),
                node.resolveServiceName(prefix + "get_result"),
                node.resolveServiceName(prefix + "cancel_goal"),
                node.resolveTopicName(prefix + "feedback"),
                node.resolveTopicName(prefix + "status"));
    }
}
