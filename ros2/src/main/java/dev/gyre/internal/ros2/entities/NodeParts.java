package dev.gyre.internal.ros2.entities;

import dev.gyre.Endpoint;
import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.NodeClock;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a node lends to its services, actions and parameters. */
public final class NodeParts {
    private record Cleanup(Runnable action, Endpoint owner) {}

    private final List<Cleanup> cleanups = new CopyOnWriteArrayList<>();
    private final Callbacks callbacks;
    private final NodeClock clock;
    private final Endpoints endpoints;
    private final Delays delays;
    private final System.Logger logger;

    public NodeParts(Endpoints endpoints, Callbacks callbacks, NodeClock clock, Delays delays, System.Logger logger) {
        this.callbacks = callbacks;
        this.clock = clock;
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

    /** Sets a stamp by the node's clock. */
    public Time now(Time reusable) {
        return Stamps.set(reusable, clock.nowNs());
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
