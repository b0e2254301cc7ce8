package dev.gyre.internal.ros2.lifecycle;

import static dev.gyre.ros2.Lifecycle.State.ACTIVATING;
import static dev.gyre.ros2.Lifecycle.State.ACTIVE;
import static dev.gyre.ros2.Lifecycle.State.CLEANING_UP;
import static dev.gyre.ros2.Lifecycle.State.CONFIGURING;
import static dev.gyre.ros2.Lifecycle.State.DEACTIVATING;
import static dev.gyre.ros2.Lifecycle.State.ERROR_PROCESSING;
import static dev.gyre.ros2.Lifecycle.State.FINALIZED;
import static dev.gyre.ros2.Lifecycle.State.INACTIVE;
import static dev.gyre.ros2.Lifecycle.State.SHUTTING_DOWN;
import static dev.gyre.ros2.Lifecycle.State.UNCONFIGURED;

import dev.gyre.ros2.Lifecycle;
import dev.gyre.ros2.lifecycle_msgs.msg.State;
import dev.gyre.ros2.lifecycle_msgs.msg.Transition;
import dev.gyre.ros2.lifecycle_msgs.msg.TransitionDescription;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A transition of ROS's life cycle, with the id and the label that ROS's tools know it by. */
record Edge(byte id, String label, Lifecycle.State start, Lifecycle.State goal) {
    static final String SUCCESS = "transition_success";
    static final String FAILURE = "transition_failure";
    static final String ERROR = "transition_error";

    static final List<Edge> ALL = List.of(
            new Edge(Transition.TRANSITION_CONFIGURE, "configure", UNCONFIGURED, CONFIGURING),
            new Edge(Transition.TRANSITION_ON_CONFIGURE_SUCCESS, SUCCESS, CONFIGURING, INACTIVE),
            new Edge(Transition.TRANSITION_ON_CONFIGURE_FAILURE, FAILURE, CONFIGURING, UNCONFIGURED),
            new Edge(Transition.TRANSITION_ON_CONFIGURE_ERROR, ERROR, CONFIGURING, ERROR_PROCESSING),
            new Edge(Transition.TRANSITION_CLEANUP, "cleanup", INACTIVE, CLEANING_UP),
            new Edge(Transition.TRANSITION_ON_CLEANUP_SUCCESS, SUCCESS, CLEANING_UP, UNCONFIGURED),
            new Edge(Transition.TRANSITION_ON_CLEANUP_FAILURE, FAILURE, CLEANING_UP, INACTIVE),
            new Edge(Transition.TRANSITION_ON_CLEANUP_ERROR, ERROR, CLEANING_UP, ERROR_PROCESSING),
            new Edge(Transition.TRANSITION_ACTIVATE, "activate", INACTIVE, ACTIVATING),
            new Edge(Transition.TRANSITION_ON_ACTIVATE_SUCCESS, SUCCESS, ACTIVATING, ACTIVE),
            new Edge(Transition.TRANSITION_ON_ACTIVATE_FAILURE, FAILURE, ACTIVATING, INACTIVE),
            new Edge(Transition.TRANSITION_ON_ACTIVATE_ERROR, ERROR, ACTIVATING, ERROR_PROCESSING),
            new Edge(Transition.TRANSITION_DEACTIVATE, "deactivate", ACTIVE, DEACTIVATING),
            new Edge(Transition.TRANSITION_ON_DEACTIVATE_SUCCESS, SUCCESS, DEACTIVATING, INACTIVE),
            new Edge(Transition.TRANSITION_ON_DEACTIVATE_FAILURE, FAILURE, DEACTIVATING, ACTIVE),
            new Edge(Transition.TRANSITION_ON_DEACTIVATE_ERROR, ERROR, DEACTIVATING, ERROR_PROCESSING),
            new Edge(Transition.TRANSITION_UNCONFIGURED_SHUTDOWN, "shutdown", UNCONFIGURED, SHUTTING_DOWN),
            new Edge(Transition.TRANSITION_INACTIVE_SHUTDOWN, "shutdown", INACTIVE, SHUTTING_DOWN),
            new Edge(Transition.TRANSITION_ACTIVE_SHUTDOWN, "shutdown", ACTIVE, SHUTTING_DOWN),
            new Edge(Transition.TRANSITION_ON_SHUTDOWN_SUCCESS, SUCCESS, SHUTTING_DOWN, FINALIZED),
            new Edge(Transition.TRANSITION_ON_SHUTDOWN_FAILURE, FAILURE, SHUTTING_DOWN, FINALIZED),
            new Edge(Transition.TRANSITION_ON_SHUTDOWN_ERROR, ERROR, SHUTTING_DOWN, ERROR_PROCESSING),
            new Edge(Transition.TRANSITION_ON_ERROR_SUCCESS, SUCCESS, ERROR_PROCESSING, UNCONFIGURED),
            new Edge(Transition.TRANSITION_ON_ERROR_FAILURE, FAILURE, ERROR_PROCESSING, FINALIZED),
            new Edge(Transition.TRANSITION_ON_ERROR_ERROR, ERROR, ERROR_PROCESSING, FINALIZED));

    static Stream<Edge> from(Lifecycle.State state) {
        return ALL.stream().filter(edge -> edge.start == state);
    }

    static String labelOf(Enum<?> stateOrTransition) {
        return stateOrTransition.name().toLowerCase(Locale.ROOT).replace("_", "");
    }

    static State toMessage(Lifecycle.State state) {
        var message = new State();
        message.label = labelOf(state);
        message.id = switch (state) {
            case UNCONFIGURED -> State.PRIMARY_STATE_UNCONFIGURED;
            case INACTIVE -> State.PRIMARY_STATE_INACTIVE;
            case ACTIVE -> State.PRIMARY_STATE_ACTIVE;
            case FINALIZED -> State.PRIMARY_STATE_FINALIZED;
            case CONFIGURING -> State.TRANSITION_STATE_CONFIGURING;
            case CLEANING_UP -> State.TRANSITION_STATE_CLEANINGUP;
            case SHUTTING_DOWN -> State.TRANSITION_STATE_SHUTTINGDOWN;
            case ACTIVATING -> State.TRANSITION_STATE_ACTIVATING;
            case DEACTIVATING -> State.TRANSITION_STATE_DEACTIVATING;
            case ERROR_PROCESSING -> State.TRANSITION_STATE_ERRORPROCESSING;
        };
        return message;
    }

    /** Whether it starts a handler. The others are what a handler's outcome takes, and nobody else may. */
    boolean canBeAskedFor() {
        return !List.of(SUCCESS, FAILURE, ERROR).contains(label);
    }

    TransitionDescription describe() {
        var description = new TransitionDescription();
        description.transition.id = id;
        description.transition.label = label;
        description.startState = toMessage(start);
        description.goalState = toMessage(goal);
        return description;
    }
}
