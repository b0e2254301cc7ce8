package dev.gyre.internal.status;

import dev.gyre.Condition;
import dev.gyre.internal.protocol.Signal;

/** A condition, with the signal that is raised when it may have become true. */
public interface Trigger extends Condition {
    Signal signal();
}
