package dev.gyre.internal.ros2.lifecycle;

import dev.gyre.ros2.Lifecycle;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.lifecycle_msgs.msg.State;
import dev.gyre.ros2.lifecycle_msgs.msg.Transition;
import dev.gyre.ros2.lifecycle_msgs.srv.ChangeState;
import dev.gyre.ros2.lifecycle_msgs.srv.ChangeStateResponse;
import dev.gyre.ros2.lifecycle_msgs.srv.GetAvailableStates;
import dev.gyre.ros2.lifecycle_msgs.srv.GetAvailableStatesResponse;
import dev.gyre.ros2.lifecycle_msgs.srv.GetAvailableTransitions;
import dev.gyre.ros2.lifecycle_msgs.srv.GetAvailableTransitionsResponse;
import dev.gyre.ros2.lifecycle_msgs.srv.GetState;
import dev.gyre.ros2.lifecycle_msgs.srv.GetStateResponse;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.stream.Stream;

/** The five services through which supervisors and {@code ros2 lifecycle} reach a node's life cycle. */
final class LifecycleServices {
    private LifecycleServices() {}

    static void offer(Node node, StateMachine machine) {
        node.service("~/change_state", ChangeState.TYPE, request -> change(node, machine, request.transition));
        node.service("~/get_state", GetState.TYPE, _ -> stateOf(machine));
        node.service("~/get_available_states", GetAvailableStates.TYPE, _ -> states());
        node.service(
                "~/get_available_transitions", GetAvailableTransitions.TYPE, _ -> describe(Edge.from(machine.state())));
        node.service("~/get_transition_graph", GetAvailableTransitions.TYPE, _ -> describe(Edge.ALL.stream()));
    }

    /** As in rclcpp, a label takes precedence over the id. */
    private static ChangeStateResponse change(Node node, StateMachine machine, Transition wanted) {
        boolean isById = wanted.label.isEmpty();
        Optional<Edge> begun = machine.begin(
                edge -> isById ? edge.id() == wanted.id : edge.label().equals(wanted.label));
        if (begun.isEmpty()) {
            node.logger()
                    .log(Level.WARNING, machine.refusal(isById ? "" + Byte.toUnsignedInt(wanted.id) : wanted.label));
        }
        var response = new ChangeStateResponse();
        response.success = begun.isPresent() && machine.finish(begun.orElseThrow());
        return response;
    }

    private static GetStateResponse stateOf(StateMachine machine) {
        var response = new GetStateResponse();
        response.currentState = Edge.toMessage(machine.state());
        return response;
    }

    /** ROS lists a state that no node is ever in. */
    private static GetAvailableStatesResponse states() {
        var unknown = new State();
        unknown.id = State.PRIMARY_STATE_UNKNOWN;
        unknown.label = "unknown";
        var response = new GetAvailableStatesResponse();
        response.availableStates = Stream.concat(
                        Stream.of(unknown), Stream.of(Lifecycle.State.values()).map(Edge::toMessage))
                .toList();
        return response;
    }

    private static GetAvailableTransitionsResponse describe(Stream<Edge> edges) {
        var response = new GetAvailableTransitionsResponse();
        response.availableTransitions = edges.map(Edge::describe).toList();
        return response;
    }
}
