package dev.gyre.ros2;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.List;
import java.util.Objects;

/** How a node is made. It is immutable: each method that takes a value returns a changed copy. */
public final class NodeOptions {
    private final String namespace;
    private final List<String> arguments;
    private final boolean hasServices;

    private NodeOptions(String namespace, List<String> arguments, boolean hasServices) {
        this.namespace = Objects.requireNonNull(namespace);
        this.arguments = List.copyOf(arguments);
        this.hasServices = hasServices;
    }

    public static NodeOptions defaults() {
        return new NodeOptions("/", List.of(), true);
    }

    @CheckReturnValue
    public NodeOptions namespace(String name) {
        return new NodeOptions(name, arguments, hasServices);
    }

    public String namespace() {
        return namespace;
    }

    /** Arguments for this node alone, from {@code --ros-args} on. They take precedence over the process's. */
    @CheckReturnValue
    public NodeOptions arguments(List<String> commandLine) {
        return new NodeOptions(namespace, commandLine, hasServices);
    }

    public List<String> arguments() {
        return arguments;
    }

    /** Whether it offers the parameter services, parameter events and {@code get_type_description}: true by default. */
    @CheckReturnValue
    public NodeOptions standardServices(boolean offers) {
        return new NodeOptions(namespace, arguments, offers);
    }

    public boolean standardServices() {
        return hasServices;
    }
}
