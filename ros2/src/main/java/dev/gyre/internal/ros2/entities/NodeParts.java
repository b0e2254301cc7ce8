package dev.gyre.internal.ros2.entities;

import dev.gyre.Endpoint;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a node lends to its services, actions and parameters. */
public final class NodeParts {
    private record Cleanup(Runnable action, Endpoint owner) {}

    private final List<Cleanup> cleanups = new CopyOnWriteArrayList<>();
    private final Callbacks callbacks = new Callbacks();
    private final Endpoints endpoints;
    private final Delays delays;
    private final System.Logger logger;

    public NodeParts(Endpoints endpoints, Delays delays, System.Logger logger) {
        this.delays = delays;
        this.endpoints = endpoints;
        this.logger = logger;
    }

    public Endpoints endpoints() {
        return endpoints;
    }

    public Callbacks callbacks() {
        return callbacks;
    }

    public Delays delays() {
        return delays;
    }

    public System.Logger logger() {
        return logger;
    }

    /** Runs an action when the node closes, unless an endpoint has been closed long before. */
    public void closeWithNode(Runnable action, Endpoint owner) {
        cleanups.removeIf(cleanup -> cleanup.owner.isClosed());
        cleanups.add(new Cleanup(action, owner));
    }

    public void close() {
        callbacks.close();
        endpoints.close();
        cleanups.forEach(cleanup -> cleanup.action.run());
    }
}
