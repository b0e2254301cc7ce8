package dev.gyre.internal.typegen.model;

import java.util.List;

/**
 * A ROS service, whose parts are its request and response, or an action, whose parts are goal, result and feedback.
 *
 * @param events the messages in which ROS reports each call of its services
 */
public record Operation(Name name, Location location, List<Aggregate> parts, List<Aggregate> events) {
    public boolean isAction() {
        return name.modules().get(1).equals("action");
    }
}
