package dev.gyre.internal.typegen.model;

import java.util.List;

/** A ROS service, whose parts are its request and response, or an action, whose parts are goal, result and feedback. */
public record Operation(Name name, Location location, List<Aggregate> parts) {
    public boolean isAction() {
        return name.modules().get(1).equals("action");
    }
}
