package dev.gyre.internal.ros2.time;

import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.ros2.CallbackGroup;
import dev.gyre.ros2.Node;

/** What Gyre's helpers for transforms and sensors need of a node or one of its groups, beyond the API. */
public interface GroupInternals {
    static GroupInternals of(CallbackGroup group) {
        if (group instanceof GroupInternals internals) {
            return internals;
        }
        throw new IllegalArgumentException(group + " was not made by a Ros");
    }

    Node node();

    NodeParts parts();

    LocalClock clock();
}
