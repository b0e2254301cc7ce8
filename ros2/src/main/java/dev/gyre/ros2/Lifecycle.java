package dev.gyre.ros2;

import dev.gyre.DataReader;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.cdr.DataType;
import java.time.Duration;

/**
 * The state of a life-cycle node, which a supervisor or {@code ros2 lifecycle} moves through configuring, activating and
 * back. It starts as {@link State#UNCONFIGURED}. It is thread-safe.
 */
public interface Lifecycle {
    /** The first four last, and the node is in one of the others while its {@link LifecycleHandler} runs. */
    enum State {
        UNCONFIGURED,
        INACTIVE,
        ACTIVE,
        FINALIZED,
        CONFIGURING,
        CLEANING_UP,
        SHUTTING_DOWN,
        ACTIVATING,
        DEACTIVATING,
        ERROR_PROCESSING
    }

    /** What can be asked of the node. */
    enum Transition {
        /** From unconfigured to inactive. */
        CONFIGURE,
        /** From inactive to unconfigured. */
        CLEANUP,
        /** From inactive to active. */
        ACTIVATE,
        /** From active to inactive. */
        DEACTIVATE,
        /** From unconfigured, inactive or active to finalized. */
        SHUTDOWN
    }

    State state();

    default boolean isActive() {
        return state() == State.ACTIVE;
    }

    /**
     * Makes a transition, running the handler on this thread, and returns whether the handler succeeded.
     *
     * @throws IllegalStateException if the present state has no such transition
     */
    boolean trigger(Transition transition);

    <T, B> LifecyclePublisher<T, B> publisher(String topic, DataType<T, ?, B> type, Qos qos);

    /** A subscription in the node's default group, which discards what it takes unless the node is active. */
    <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, SampleHandler<V> handler);

    /** A timer in the node's default group, which calls back only while the node is active. */
    Timer timer(Duration period, Runnable callback);
}
