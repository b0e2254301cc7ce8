package dev.gyre.ros2;

import static dev.gyre.ros2.Sums.clientOf;
import static dev.gyre.ros2.Sums.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Limits;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.SimulatedRos.Program;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.action_msgs.msg.GoalStatusArray;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciFeedback;
import dev.gyre.ros2.example_interfaces.action.FibonacciGetResultRequest;
import dev.gyre.ros2.example_interfaces.action.FibonacciGetResultResponse;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.example_interfaces.action.FibonacciResult;
import dev.gyre.ros2.example_interfaces.action.FibonacciSendGoalRequest;
import dev.gyre.ros2.example_interfaces.action.FibonacciSendGoalResponse;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How calls and goals end when something goes wrong, in the simulator. */
class CallOutageTest {
    private static final Duration A_SECOND = Duration.ofSeconds(1);
    private static final Duration SHORT_LEASE = Duration.ofSeconds(2);
    private static final Duration PAST_THE_SHORT_LEASE = Duration.ofSeconds(4);
    private static final Duration PAST_RETENTION = Duration.ofSeconds(130);

    private static List<Runnable> serveWhenTold(Program server) {
        List<Runnable> replies = new ArrayList<>();
        server.node.asyncService(
                Sums.SERVICE,
                AddTwoInts.TYPE,
                QosProfiles.SERVICES,
                request -> CompletableFuture.supplyAsync(() -> Sums.add(request), replies::add));
        return replies;
    }

    private static List<ServerGoal<FibonacciGoal, FibonacciResult, FibonacciFeedback>> serveGoals(Program server) {
        List<ServerGoal<FibonacciGoal, FibonacciResult, FibonacciFeedback>> started = new ArrayList<>();
        server.node.actionServer("count", Fibonacci.TYPE, started::add);
        return started;
    }

    private static ClientGoal<FibonacciResult> sendGoal(Program client, Duration timeout) {
        return client.node.actionClient("count", Fibonacci.TYPE).send(new FibonacciGoal(), _ -> {}, timeout);
    }

    /** The server forgets the client, and the client never notices. */
    private static CompletableFuture<AddTwoIntsResponse> callAndPause(
            SimulatedRos system, Duration pause, boolean repliesBeforeTheLeaseEnds) {
        List<Runnable> replies = serveWhenTold(system.start(Duration.ofMinutes(10)));
        Program client = system.start(SHORT_LEASE);
        var call = clientOf(client.node).callAsync(request(1, 2), Qos.INFINITE);
        system.await("the request has come", () -> !replies.isEmpty());

        client.pause(true);
        client.cutOff(true);
        system.advance(repliesBeforeTheLeaseEnds ? Duration.ZERO : PAST_THE_SHORT_LEASE);
        replies.getFirst().run();
        system.advance(pause);
        client.pause(false);
        client.cutOff(false);
        system.awaitEnd(List.of(call));

        assertThat(replies).as("the requests that ran").hasSize(1);
        return call;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplyWaitsForAClientThatIsAwayPastItsLease(boolean repliesBeforeTheLeaseEnds) {
        SimulatedRos.run(system -> assertThat(callAndPause(system, PAST_THE_SHORT_LEASE, repliesBeforeTheLeaseEnds)
                        .join()
                        .sum)
                .isEqualTo(3));
    }

    @Test
    void aCallFailsIfItsReplyWasNotKeptLongEnough() {
        SimulatedRos.run(
                system -> assertThat(callAndPause(system, PAST_RETENTION, false).exceptionNow())
                        .hasMessageContainingAll("/add", "was lost"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGoalsOutcomeOutlastsItsClientsPause(boolean isLong) {
        SimulatedRos.run(system -> {
            var started = serveGoals(system.start(Duration.ofMinutes(10)));
            Program client = system.start(SHORT_LEASE);
            var goal = sendGoal(client, Qos.INFINITE);
            system.advance(A_SECOND);

            client.pause(true);
            system.advance(isLong ? PAST_RETENTION : PAST_THE_SHORT_LEASE);
            client.pause(false);
            system.advance(isLong ? Duration.ofSeconds(5) : Duration.ZERO);
            started.getFirst().succeed(new FibonacciResult());

            assertThat(system.resultOf(goal.outcome()).state()).isEqualTo(GoalOutcome.State.SUCCEEDED);
            assertThat(started).hasSize(1);
        });
    }

    @Test
    void aCallWithATimeLimitOutlastsItsServersPause() {
        SimulatedRos.run(system -> {
            Program server = system.start(SHORT_LEASE);
            List<Runnable> replies = serveWhenTold(server);
            var client = clientOf(system.start().node);
            var limited = client.callAsync(request(1, 2), Duration.ofMinutes(1));
            var unlimited = client.callAsync(request(3, 4), Qos.INFINITE);
            system.await("the requests have come", () -> replies.size() == 2);

            server.pause(true);
            system.advance(PAST_THE_SHORT_LEASE);
            server.pause(false);
            replies.forEach(Runnable::run);

            assertThat(system.resultOf(limited).sum).isEqualTo(3);
            assertThat(unlimited.exceptionNow()).hasMessageContaining("has gone");
        });
    }

    @Test
    void aGoalWhoseAcceptanceCameTooLateCanBeCancelled() {
        SimulatedRos.run(system -> {
            Program server = system.start();
            var started = serveGoals(server);
            server.spin(false);
            var goal = sendGoal(system.start(), A_SECOND);
            assertThatThrownBy(() -> system.resultOf(goal.accepted())).hasCauseInstanceOf(TimeoutException.class);
            server.spin(true);
            system.await("the goal has started", () -> !started.isEmpty());

            assertThat(system.resultOf(goal.cancel(A_SECOND))).isTrue();
            assertThat(started.getFirst().isCanceling()).isTrue();
        });
    }

    @Test
    void aCancellationDoesNotOvertakeAGoalThatTimedOutInABusyServer() {
        SimulatedRos.run(system -> {
            Program server = system.start();
            var started = serveGoals(server);
            server.spin(false);
            var goal = sendGoal(system.start(), A_SECOND);
            assertThatThrownBy(() -> system.resultOf(goal.accepted())).hasCauseInstanceOf(TimeoutException.class);
            var isCanceling = goal.cancel(Duration.ofSeconds(5));
            system.advance(A_SECOND);
            server.spin(true);

            assertThat(system.resultOf(isCanceling)).isTrue();
            assertThat(started.getFirst().isCanceling()).isTrue();
        });
    }

    @Test
    void callsThatWaitInTheClientEndWithTheirServer() {
        SimulatedRos.run(system -> {
            Program server = system.start();
            new PlainServer(server, "/" + Sums.SERVICE, AddTwoInts.TYPE, _ -> Optional.empty());
            var client = clientOf(system.start().node);
            var unlimited = Stream.generate(() -> client.callAsync(request(1, 2), Qos.INFINITE))
                    .limit(20)
                    .toList();
            var limited = client.callAsync(request(3, 4), Duration.ofMinutes(1));
            system.advance(A_SECOND);

            server.close();
            system.awaitEnd(unlimited);
            assertThat(unlimited)
                    .allSatisfy(call -> assertThat(call.exceptionNow()).hasMessageContaining("has gone"));

            var later = client.callAsync(request(5, 6), Qos.INFINITE);
            system.advance(A_SECOND);
            new PlainServer(system.start());
            assertThat(system.resultOf(limited).sum).isEqualTo(7);
            assertThat(system.resultOf(later).sum).isEqualTo(11);
        });
    }

    @Test
    void cancellingTimesOutThoughTheGoalWaitsWithoutLimit() {
        SimulatedRos.run(system -> assertThatThrownBy(() ->
                        system.resultOf(sendGoal(system.start(), Qos.INFINITE).cancel(A_SECOND)))
                .hasCauseInstanceOf(TimeoutException.class));
    }

    @Test
    void onlyTheServerThatAcceptedAGoalGivesItsResult() {
        SimulatedRos.run(system -> {
            var started = serveGoals(system.start());
            Program other = system.start();
            var type = ServiceType.of(FibonacciGetResultRequest.TYPE, FibonacciGetResultResponse.TYPE);
            other.node.service("count/_action/get_result", type, _ -> new FibonacciGetResultResponse());
            Program client = system.start();
            var goals = client.node.actionClient("count", Fibonacci.TYPE);
            system.advance(A_SECOND);

            var goal = goals.send(new FibonacciGoal(), _ -> {}, A_SECOND);
            system.advance(A_SECOND);
            started.getFirst().succeed(new FibonacciResult());

            assertThat(system.resultOf(goal.outcome()).state()).isEqualTo(GoalOutcome.State.SUCCEEDED);
        });
    }

    /** There are more goals than the server's history holds requests, and it drops the first two for each. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResultIsAskedForAgainIfARosServerDroppedTheRequest(boolean listsEndedGoals) {
        SimulatedRos.run(system -> {
            Program server = system.start();
            var status = server.node.publisher("count/_action/status", GoalStatusArray.TYPE, QosProfiles.ACTION_STATUS);
            var sendGoal = ServiceType.of(FibonacciSendGoalRequest.TYPE, FibonacciSendGoalResponse.TYPE);
            var all = new GoalStatusArray();
            new PlainServer(server, "/count/_action/send_goal", sendGoal, request -> {
                var ended = new GoalStatus();
                ended.goalInfo.goalId = request.goalId;
                ended.status = GoalStatus.STATUS_SUCCEEDED;
                if (listsEndedGoals) {
                    all.statusList.add(ended);
                }
                assertThat(status.write(all)).isEqualTo(WriteResult.WRITTEN);
                var response = new FibonacciSendGoalResponse();
                response.accepted = true;
                return Optional.of(response);
            });
            List<FibonacciGetResultRequest> asked = new ArrayList<>();
            var getResult = ServiceType.of(FibonacciGetResultRequest.TYPE, FibonacciGetResultResponse.TYPE);
            new PlainServer(server, "/count/_action/get_result", getResult, request -> {
                asked.add(request);
                var response = new FibonacciGetResultResponse();
                response.status = GoalStatus.STATUS_SUCCEEDED;
                return Optional.of(response).filter(_ -> Collections.frequency(asked, request) > 2);
            });
            var client = system.start().node.actionClient("count", Fibonacci.TYPE);

            var outcomes = Stream.generate(() ->
                            client.send(new FibonacciGoal(), _ -> {}, A_SECOND).outcome())
                    .limit(30)
                    .toList();

            system.awaitEnd(outcomes);
            assertThat(outcomes).allMatch(outcome -> outcome.join().state() == GoalOutcome.State.SUCCEEDED);
        });
    }

    @Test
    void aHandlerThatThrowsEndsTheSpinAndTheCall() {
        SimulatedRos.run(system -> {
            system.start().node.service(Sums.SERVICE, AddTwoInts.TYPE, _ -> {
                throw new ArithmeticException("no sum");
            });
            var call = clientOf(system.start().node).callAsync(request(1, 2), Qos.INFINITE);

            assertThatThrownBy(() -> system.advance(A_SECOND)).isInstanceOf(ArithmeticException.class);

            assertThatThrownBy(() -> system.resultOf(call)).hasMessageContainingAll("/add", "no sum");
        });
    }

    @Test
    void aResponseThatCannotBeSentFailsItsCall() {
        SimulatedRos.run(system -> {
            var type = ServiceType.of(FibonacciGoal.TYPE, FibonacciResult.TYPE);
            var small = ParticipantOptions.defaults().limits(Limits.defaults().maxSampleLength(1 << 16));
            system.start(small).node.service("sequence", type, request -> {
                var reply = new FibonacciResult();
                reply.sequence = new int[request.order];
                return request.order == 0 ? null : reply;
            });
            var client = system.start().node.client("sequence", type);
            var request = new FibonacciGoal();

            assertThatThrownBy(() -> system.resultOf(client.callAsync(request, Qos.INFINITE)))
                    .hasMessageContaining("is null");
            request.order = 1 << 16;
            assertThatThrownBy(() -> system.resultOf(client.callAsync(request, Qos.INFINITE)))
                    .hasMessageContaining("maxSampleLength");
        });
    }

    @Test
    void aReplyThatItsClientRejectsFailsItsCall() {
        SimulatedRos.run(system -> {
            var type = ServiceType.of(FibonacciGoal.TYPE, FibonacciResult.TYPE);
            var reply = new FibonacciResult();
            reply.sequence = new int[1 << 16];
            system.start().node.service("sequence", type, _ -> reply);
            var small = ParticipantOptions.defaults().limits(Limits.defaults().maxSampleLength(1 << 16));
            var call = system.start(small).node.client("sequence", type).callAsync(new FibonacciGoal(), Qos.INFINITE);

            assertThatThrownBy(() -> system.resultOf(call)).hasMessageContaining("was lost");
        });
    }

    @Test
    void callsFailWithTheirParticipant() {
        SimulatedRos.run(system -> {
            List<Runnable> replies = serveWhenTold(system.start());
            Program client = system.start();
            var sent = clientOf(client.node).callAsync(request(1, 2), Qos.INFINITE);
            var unsent = client.node.client("nobody", AddTwoInts.TYPE).callAsync(request(1, 2), Qos.INFINITE);
            system.await("the request has come", () -> !replies.isEmpty());

            client.spin(false);
            system.simulation.fail(client.participant(), new InternalError("broken"));

            assertThatThrownBy(() -> system.resultOf(sent)).hasMessageContainingAll("has failed", "broken");
            assertThatThrownBy(() -> system.resultOf(unsent)).hasMessageContainingAll("has failed", "broken");
        });
    }

    @Test
    void closingTheParticipantUnderneathCancelsCalls() {
        SimulatedRos.run(system -> {
            Program client = system.start();
            var call = clientOf(client.node).callAsync(request(1, 2), Qos.INFINITE);

            client.participant().close();
            system.awaitEnd(List.of(call));

            assertThat(call).isCancelled();
        });
    }
}
