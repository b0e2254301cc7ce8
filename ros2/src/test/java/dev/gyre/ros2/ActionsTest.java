package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static dev.gyre.ros2.RosSystem.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.BuiltinTopic;
import dev.gyre.EndpointData;
import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.action_msgs.msg.GoalStatusArray;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciFeedback;
import dev.gyre.ros2.example_interfaces.action.FibonacciGetResultRequest;
import dev.gyre.ros2.example_interfaces.action.FibonacciGetResultResponse;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.example_interfaces.action.FibonacciResult;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ActionsTest {
    private static final int REFUSED_ORDER = -1;
    private static final int UNSTOPPABLE_ORDER = 99;

    @RegisterExtension
    final RosSystem system = new RosSystem();

    private final BlockingQueue<ServerGoal<FibonacciGoal, FibonacciResult, FibonacciFeedback>> started =
            new LinkedBlockingQueue<>();

    private Ros server;
    private Node clientNode;
    private ActionClient<FibonacciGoal, FibonacciResult, FibonacciFeedback> client;

    @BeforeEach
    void connect() {
        server = system.open();
        Node serverNode = server.node("server");
        serverNode.actionServer("fibonacci", Fibonacci.TYPE, new ActionHandler<>() {
            @Override
            public void execute(ServerGoal<FibonacciGoal, FibonacciResult, FibonacciFeedback> goal) {
                started.add(goal);
            }

            @Override
            public boolean accepts(FibonacciGoal goal) {
                return goal.order != REFUSED_ORDER;
            }

            @Override
            public boolean mayCancel(ServerGoal<FibonacciGoal, FibonacciResult, FibonacciFeedback> goal) {
                return goal.goal().order != UNSTOPPABLE_ORDER;
            }
        });
        system.spin(server, serverNode);
        Ros ros = system.open();
        clientNode = ros.node("client");
        client = clientNode.actionClient("fibonacci", Fibonacci.TYPE);
        system.spin(ros, clientNode);
        assertThat(client.waitForServer(PATIENCE)).isTrue();
    }

    private ClientGoal<FibonacciResult> send(int order, Consumer<FibonacciFeedback> onFeedback) {
        var goal = new FibonacciGoal();
        goal.order = order;
        return client.send(goal, onFeedback, PATIENCE);
    }

    private static FibonacciResult result(int... sequence) {
        var result = new FibonacciResult();
        result.sequence = sequence;
        return result;
    }

    private static FibonacciFeedback feedback(int... sequence) {
        var feedback = new FibonacciFeedback();
        feedback.sequence = sequence;
        return feedback;
    }

    @Test
    void eachGoalGetsItsOwnFeedbackAndResult() throws Exception {
        BlockingQueue<FibonacciFeedback> ofFirst = new LinkedBlockingQueue<>();
        BlockingQueue<FibonacciFeedback> ofSecond = new LinkedBlockingQueue<>();
        var first = send(1, ofFirst::add);
        var firstOnServer = next(started);
        var second = send(2, ofSecond::add);
        var secondOnServer = next(started);

        firstOnServer.publishFeedback(feedback(1));
        secondOnServer.publishFeedback(feedback(2));
        assertThat(next(ofFirst)).isEqualTo(feedback(1));
        assertThat(next(ofSecond)).isEqualTo(feedback(2));
        secondOnServer.succeed(result(0, 1));
        firstOnServer.abort(result(0));

        assertThat(firstOnServer.id()).isEqualTo(first.id());
        assertThat(resultOf(first.outcome()))
                .returns(GoalOutcome.State.ABORTED, GoalOutcome::state)
                .returns(result(0), GoalOutcome::result);
        assertThat(resultOf(second.outcome()))
                .returns(GoalOutcome.State.SUCCEEDED, GoalOutcome::state)
                .returns(result(0, 1), GoalOutcome::result);
        assertThatIllegalStateException().isThrownBy(() -> firstOnServer.succeed(result()));
    }

    @Test
    void aRejectedGoalNeverStarts() throws Exception {
        var goal = send(REFUSED_ORDER, _ -> {});

        assertThat(resultOf(goal.accepted())).isFalse();
        assertThat(resultOf(goal.outcome()).state()).isEqualTo(GoalOutcome.State.REJECTED);
        send(3, _ -> {});
        assertThat(next(started).goal().order).isEqualTo(3);
    }

    @Test
    void cancellingStopsOnlyThatGoal() throws Exception {
        send(1, _ -> {});
        var other = next(started);
        var goal = send(2, _ -> {});

        assertThat(resultOf(goal.cancel(PATIENCE))).isTrue();

        var onServer = next(started);
        assertThat(onServer.isCanceling()).isTrue();
        assertThat(other.isCanceling()).isFalse();
        onServer.cancel(result(0));
        assertThat(resultOf(goal.outcome()))
                .returns(GoalOutcome.State.CANCELED, GoalOutcome::state)
                .returns(result(0), GoalOutcome::result);
        assertThat(resultOf(goal.cancel(PATIENCE))).isFalse();
    }

    @Test
    void aServerMayRefuseToCancel() throws Exception {
        var goal = send(UNSTOPPABLE_ORDER, _ -> {});
        var onServer = next(started);

        assertThat(resultOf(goal.cancel(PATIENCE))).isFalse();

        assertThatIllegalStateException().isThrownBy(() -> onServer.cancel(result()));
        onServer.succeed(result());
        assertThat(resultOf(goal.outcome()).state()).isEqualTo(GoalOutcome.State.SUCCEEDED);
    }

    @Test
    void aResultAndItsStatusAreKeptForThoseWhoAskLate() throws Exception {
        var goal = send(2, _ -> {});
        next(started).succeed(result(0, 1));
        resultOf(goal.outcome());

        var status = clientNode.subscription("fibonacci/_action/status", GoalStatusArray.TYPE, QosProfiles.LATCHED);
        GoalStatus ended = next(status, all -> all.copyTo(null)).statusList.getFirst();
        var results = clientNode.client(
                "fibonacci/_action/get_result",
                ServiceType.of(FibonacciGetResultRequest.TYPE, FibonacciGetResultResponse.TYPE));
        var request = new FibonacciGetResultRequest();
        assertThat(results.call(request, PATIENCE).status).isEqualTo(GoalStatus.STATUS_UNKNOWN);
        request.goalId = ended.goalInfo.goalId;

        assertThat(ended.status).isEqualTo(GoalStatus.STATUS_SUCCEEDED);
        assertThat(results.call(request, PATIENCE).result).isEqualTo(result(0, 1));
    }

    @Test
    void aGoalFailsWhenItsServerGoes() throws Exception {
        var goal = send(2, _ -> {});
        // By the end of this round trip the result has been asked for.
        assertThat(resultOf(goal.cancel(PATIENCE))).isTrue();

        server.close();

        assertThatThrownBy(() -> resultOf(goal.outcome())).hasMessageContainingAll("/fibonacci", "has gone");
    }

    @Test
    void aGoalFailsWhenItsServerGoesThoughAnotherHasTakenItsPlace() throws Exception {
        var goal = send(2, _ -> {});
        assertThat(resultOf(goal.cancel(PATIENCE))).isTrue();
        system.open().node("successor").actionServer("fibonacci", Fibonacci.TYPE, _ -> {});
        eventually(() -> assertThat(server.graph().publishers("/fibonacci/_action/status"))
                .hasSize(2));

        server.close();

        assertThatThrownBy(() -> resultOf(goal.outcome())).hasMessageContaining("has gone");
    }

    @Test
    void eachPartOfAnActionIsRemapped() throws Exception {
        Ros ros = system.open(Stream.of("send_goal", "get_result", "cancel_goal", "feedback", "status")
                .flatMap(part -> Stream.of("-r", "/look/_action/%s:=/fibonacci/_action/%s".formatted(part, part)))
                .toArray(String[]::new));
        var remapped = ros.node("remapped").actionClient("look", Fibonacci.TYPE);

        assertThat(remapped.waitForServer(PATIENCE)).isTrue();
        var goal = remapped.send(new FibonacciGoal(), _ -> {}, PATIENCE);
        next(started).succeed(result(1));
        assertThat(resultOf(goal.outcome()).result()).isEqualTo(result(1));
    }

    @Test
    void aServersPartsAreRemappedByKindAfterItsName() {
        Ros ros = system.open(
                "-r", "look:=see",
                "-r", "rosservice://see/_action/send_goal:=/left/goal",
                "-r", "rostopic://see/_action/status:=/left/status",
                "-r", "rostopic://see/_action/get_result:=/unused");
        Service service = ros.node("remapped").actionServer("look", Fibonacci.TYPE, _ -> {});

        assertThat(service.name()).isEqualTo("/see");
        assertThat(ros.participant().discovered(BuiltinTopic.PUBLICATION))
                .extracting(EndpointData::topicName)
                .contains("rr/left/goalReply", "rt/left/status", "rr/see/_action/get_resultReply");
    }

    @Test
    void aGoalWhoseHandlerThrowsIsAborted() throws Exception {
        Ros ros = system.open();
        Node node = ros.node("faulty");
        node.actionServer("faulty", Fibonacci.TYPE, _ -> {
            throw new ArithmeticException();
        });
        var goal = clientNode.actionClient("faulty", Fibonacci.TYPE).send(new FibonacciGoal(), _ -> {}, PATIENCE);
        NodeExecutor executor = ros.executor(node);

        assertThatThrownBy(executor::spin).isInstanceOf(ArithmeticException.class);
        system.inBackground(executor::spin);

        assertThat(resultOf(goal.outcome()).state()).isEqualTo(GoalOutcome.State.ABORTED);
    }
}
