package dev.gyre.ros2;

/**
 * Does the work of a {@link Lifecycle}'s transitions. When another node asks for one, it runs in the node's default group.
 * A method returns false to refuse, which leaves the node in the state that it came from. If it throws, that is logged
 * and {@link #onError} is called.
 */
public interface LifecycleHandler {
    default boolean onConfigure() throws Exception {
        return true;
    }

    default boolean onActivate() throws Exception {
        return true;
    }

    default boolean onDeactivate() throws Exception {
        return true;
    }

    default boolean onCleanup() throws Exception {
        return true;
    }

    /** The node is finalized even if it returns false. */
    default boolean onShutdown(Lifecycle.State from) throws Exception {
        return true;
    }

    /** Cleans up after a transition that threw. The node is then unconfigured if it returns true, and else finalized. */
    default boolean onError(Lifecycle.State from, Exception failure) throws Exception {
        return true;
    }
}
