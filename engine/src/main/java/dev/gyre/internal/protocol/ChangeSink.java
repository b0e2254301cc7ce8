package dev.gyre.internal.protocol;

import dev.gyre.internal.history.Slot;

/** Takes a reader's changes, on the agent's thread, each writer's in order. */
public interface ChangeSink {
    /** Takes over the reference to a change, or returns false because there is no room for it now. */
    boolean offer(Slot change);

    /** No more will be offered. */
    default void close() {}
}
