package dev.gyre.internal.ros2.entities;

import java.util.function.Consumer;

/** Runs the application's part of a reentrant group's callbacks, perhaps elsewhere or later. */
public interface Dispatcher {
    /** The action and its argument come apart, so that neither is made for each call. */
    <A> void dispatch(Consumer<A> action, A argument);
}
