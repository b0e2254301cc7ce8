package dev.gyre.internal.ros2.entities;

import dev.gyre.Endpoint;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a node lends to its services, actions and parameters, with the group that their callbacks go into. */
public final class NodeParts {
    private record Cleanup(Runnable action, Endpoint owner) {}

    private final List<Cleanup> cleanups;
    private final CallbackGroups groups;
    private final Callbacks callbacks;
    private final Endpoints endpoints;
    private final Delays delays;
    private final System.Logger logger;

    public NodeParts(Endpoints endpoints, Delays delays, System.Logger logger) {
        this.cleanups = new CopyOnWriteArrayList<>();
        this.groups = new CallbackGroups();
        this.callbacks = groups.defaultGroup();
        this.endpoints = endpoints;
        this.delays = delays;
        this.logger = logger;
    }

    private NodeParts(NodeParts node, Callbacks group) {
        this.cleanups = node.cleanups;
        this.groups = node.groups;
        this.callbacks = group;
        this.endpoints = node.endpoints;
        this.delays = node.delays;
        this.logger = node.logger;
    }

    public NodeParts inNewGroup(int maxAtOnce) {
        return new NodeParts(this, groups.newGroup(maxAtOnce));
    }

    public NodeParts inDefaultGroup() {
        return new NodeParts(this, groups.defaultGroup());
    }

    public Endpoints endpoints() {
        return endpoints;
    }

    public CallbackGroups groups() {
        return groups;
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
        groups.close();
        endpoints.close();
        cleanups.forEach(cleanup -> cleanup.action.run());
    }
}
