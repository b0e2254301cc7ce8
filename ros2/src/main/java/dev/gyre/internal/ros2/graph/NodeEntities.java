package dev.gyre.internal.ros2.graph;

import dev.gyre.Guid;
import java.util.List;

/** A node, and the readers and writers that are its own. */
public record NodeEntities(String namespace, String name, List<Guid> readers, List<Guid> writers) {
    String fullName() {
        return namespace + (namespace.endsWith("/") ? "" : "/") + name;
    }
}
