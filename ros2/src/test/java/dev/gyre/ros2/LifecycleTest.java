package dev.gyre.ros2;

import static dev.gyre.ros2.Lifecycle.Transition.ACTIVATE;
import static dev.gyre.ros2.Lifecycle.Transition.CONFIGURE;
import static dev.gyre.ros2.Lifecycle.Transition.DEACTIVATE;
import static dev.gyre.ros2.TestRosTest.number;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.ros2.Lifecycle.State;
import dev.gyre.ros2.Lifecycle.Transition;
import dev.gyre.ros2.lifecycle_msgs.msg.TransitionEvent;
import dev.gyre.ros2.lifecycle_msgs.srv.ChangeState;
import dev.gyre.ros2.lifecycle_msgs.srv.ChangeStateRequest;
import dev.gyre.ros2.lifecycle_msgs.srv.GetAvailableTransitions;
import dev.gyre.ros2.lifecycle_msgs.srv.GetAvailableTransitionsRequest;
import dev.gyre.ros2.lifecycle_msgs.srv.GetState;
import dev.gyre.ros2.lifecycle_msgs.srv.GetStateRequest;
import dev.gyre.ros2.std_msgs.msg.Int64;
import dev.gyre.ros2.testing.TestRos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleTest {
    @AutoClose
    private final TestRos ros = TestRos.open("--ros-args", "--disable-stdout-logs");

    private final Node node = ros.node("camera");
    private final Node supervisor = ros.node("supervisor");
    private Callable<Boolean> work = () -> true;
    private boolean recovers = true;

    private final Lifecycle lifecycle = node.lifecycle(new LifecycleHandler() {
        @Override
        public boolean onConfigure() throws Exception {
            return work.call();
        }

        @Override
        public boolean onActivate() throws Exception {
            return work.call();
        }

        @Override
        public boolean onDeactivate() throws Exception {
            return work.call();
        }

        @Override
        public boolean onCleanup() throws Exception {
            return work.call();
        }

        @Override
        public boolean onShutdown(State from) throws Exception {
            return work.call();
        }

        @Override
        public boolean onError(State from, Exception failure) {
            return recovers;
        }
    });

    /** The states are those of rcl_lifecycle's default machine. */
    @ParameterizedTest
    @CsvSource({
        "0, CONFIGURE, true, INACTIVE", "0, CONFIGURE, false, UNCONFIGURED",
        "1, CLEANUP, true, UNCONFIGURED", "1, CLEANUP, false, INACTIVE",
        "1, ACTIVATE, true, ACTIVE", "1, ACTIVATE, false, INACTIVE",
        "2, DEACTIVATE, true, INACTIVE", "2, DEACTIVATE, false, ACTIVE",
        "0, SHUTDOWN, true, FINALIZED", "1, SHUTDOWN, true, FINALIZED",
        "2, SHUTDOWN, false, FINALIZED"
    })
    void aHandlersAnswerChoosesTheState(int stepsUp, Transition transition, boolean answer, State end) {
        List.of(CONFIGURE, ACTIVATE).subList(0, stepsUp).forEach(lifecycle::trigger);
        work = () -> answer;

        assertThat(lifecycle.trigger(transition)).isEqualTo(answer);
        assertThat(lifecycle.state()).isEqualTo(end);
    }

    @ParameterizedTest
    @CsvSource({"true, 60 errorprocessing>unconfigured", "false, 61 errorprocessing>finalized"})
    void aHandlerThatThrowsLeadsThroughErrorProcessing(boolean recovers, String last) throws Exception {
        List<TransitionEvent> events = ros.record("/camera/transition_event", TransitionEvent.TYPE);
        this.recovers = recovers;
        work = () -> {
            throw new IOException("no device");
        };

        assertThat(change(1, "")).isFalse();
        ros.runUntilIdle();

        assertThat(events)
                .extracting(event -> event.transition.id + " " + event.startState.label + ">" + event.goalState.label)
                .containsExactly("1 unconfigured>configuring", "12 configuring>errorprocessing", last);
    }

    @Test
    void anotherNodeDrivesItByIdOrByLabel() throws Exception {
        assertThat(change(3, "")).isFalse();
        assertThat(change(3, "configure")).isTrue();
        assertThat(change(5, "")).as("the id of a shutdown from another state").isFalse();
        assertThat(change(3, "")).isTrue();

        var state = supervisor.client("camera/get_state", GetState.TYPE).call(new GetStateRequest(), ofSeconds(1));
        assertThat(state.currentState.id + " " + state.currentState.label).isEqualTo("3 active");
        assertThat(supervisor
                        .client("camera/get_available_transitions", GetAvailableTransitions.TYPE)
                        .call(new GetAvailableTransitionsRequest(), ofSeconds(1))
                        .availableTransitions)
                .extracting(edge -> edge.transition.id + " " + edge.transition.label)
                .containsExactly("4 deactivate", "7 shutdown");
    }

    @Test
    void nothingCanBeAskedWhileAHandlerRuns() {
        work = () -> {
            assertThatIllegalStateException()
                    .isThrownBy(() -> lifecycle.trigger(Transition.SHUTDOWN))
                    .withMessage("/camera is configuring, which has no transition shutdown");
            return !change(0, "transition_success");
        };

        assertThat(lifecycle.trigger(CONFIGURE)).isTrue();
    }

    @Test
    void itsPublishersTimersAndSubscriptionsWorkOnlyWhileActive() {
        var publisher = lifecycle.publisher("n", Int64.TYPE, QosProfiles.DEFAULT);
        List<Int64> sent = ros.record("n", Int64.TYPE);
        List<String> calls = new ArrayList<>();
        lifecycle.timer(ofSeconds(1), () -> calls.add("timer"));
        lifecycle.subscription("in", Int64.TYPE, QosProfiles.DEFAULT, (n, _) -> calls.add("got " + n.data()));

        int step = 0;
        for (Transition transition : List.of(CONFIGURE, ACTIVATE, DEACTIVATE)) {
            long value = ++step;
            work = () -> {
                publisher.write(number(-value));
                return true;
            };
            lifecycle.trigger(transition);
            assertThat(publisher.write(number(value))).isEqualTo(transition == ACTIVATE);
            ros.publish("in", Int64.TYPE, number(value));
            ros.advance(ofSeconds(1));
        }

        assertThat(sent).containsExactly(number(-2), number(2), number(-3));
        assertThat(calls).containsExactly("got 2", "timer");
    }

    private boolean change(int id, String label) throws Exception {
        var request = new ChangeStateRequest();
        request.transition.id = (byte) id;
        request.transition.label = label;
        try (var client = supervisor.client("camera/change_state", ChangeState.TYPE)) {
            return client.call(request, ofSeconds(1)).success;
        }
    }
}
