package dev.gyre.internal.ros2.time;

import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.ros2.Node;

/** What Gyre's helpers for transforms and sensors need of a node, beyond its API. */
public interface NodeInternals {
    static NodeInternals of(Node node) {
        if (node instanceof NodeInternals internals) {
            return internals;
        }
        throw new IllegalArgumentException(node + " was not made by Ros.node");
    }

    NodeParts parts();

    LocalClock clock();
}
