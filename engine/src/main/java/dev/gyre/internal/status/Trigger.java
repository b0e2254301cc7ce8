package dev.gyre.internal.status;

import dev.gyre.Condition;
import dev.gyre.internal.runtime.Awaitable;

/** A condition, with the signal that is raised when it may have become true. */
public interface Trigger extends Condition, Awaitable {
    /** A listener has begun, or has ceased, to follow the signal. */
    default void onWatched(boolean isWatched) {}
}
