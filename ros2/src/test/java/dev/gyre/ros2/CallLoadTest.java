package dev.gyre.ros2;

import static dev.gyre.ros2.Sums.clientOf;
import static dev.gyre.ros2.Sums.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gyre.Counter;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.SimulatedRos.Program;
import dev.gyre.ros2.action_msgs.msg.GoalStatus;
import dev.gyre.ros2.action_msgs.msg.GoalStatusArray;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.example_interfaces.action.FibonacciResult;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsRequest;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsResponse;
import dev.gyre.ros2.std_msgs.msg.Int64;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Simulation;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What bursts, floods and stalled clients may cost, in the simulator. */
class CallLoadTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Duration A_SECOND = Duration.ofSeconds(1);
    private static final String REQUESTS = "rq/addRequest";

    private static List<Long> serveSums(Program server) {
        List<Long> served = new ArrayList<>();
        server.node.service(Sums.SERVICE, AddTwoInts.TYPE, request -> {
            served.add(request.a);
            return Sums.add(request);
        });
        return served;
    }

    private static List<CompletableFuture<AddTwoIntsResponse>> burst(
            ServiceClient<AddTwoIntsRequest, AddTwoIntsResponse> client, int calls, Duration timeout) {
        return IntStream.range(0, calls)
                .mapToObj(i -> client.callAsync(request(i, 0), timeout))
                .toList();
    }

    /** A server handles 16 requests in each step, so a call that waits behind thousands takes seconds. */
    @Test
    void aBurstIsAnsweredInOrderAndDelaysNoOtherClient() {
        SimulatedRos.run(system -> {
            List<Long> served = serveSums(system.start());
            var busy = clientOf(system.start().node);
            var quiet = clientOf(system.start().node);
            system.advance(A_SECOND);

            var calls = burst(busy, 12_000, Qos.INFINITE);
            system.await("the burst has begun", () -> served.size() > 100);
            assertThat(system.resultOf(quiet.callAsync(request(-1, 0), Duration.ofMillis(50))).sum)
                    .isEqualTo(-1);
            system.awaitEnd(calls.reversed());

            List<Long> all = LongStream.range(0, calls.size()).boxed().toList();
            assertThat(calls.stream().map(call -> call.join().sum).toList()).isEqualTo(all);
            assertThat(served.stream().filter(a -> a >= 0).toList()).isEqualTo(all);
        });
    }

    @Test
    void aStalledClientIsHeldBackAndCostsNoOtherItsReplies() {
        SimulatedRos.run(system -> {
            var type = ServiceType.of(FibonacciGoal.TYPE, FibonacciResult.TYPE);
            List<Integer> served = new ArrayList<>();
            system.start().node.service("large", type, request -> {
                served.add(request.order);
                var reply = new FibonacciResult();
                reply.sequence = new int[1 << 18];
                return reply;
            });
            Program stalled = system.start();
            var ofStalled = stalled.node.client("large", type);
            var ofOther = system.start().node.client("large", type);
            system.advance(A_SECOND);

            var held = Stream.generate(() -> ofStalled.callAsync(new FibonacciGoal(), Qos.INFINITE))
                    .limit(40)
                    .toList();
            stalled.pause(true);
            system.advance(A_SECOND);
            assertThat(served).as("replies of 1 MiB that the server holds").hasSize(16);
            long bytesHeld = bytesInFiles(system.simulation);
            for (int i = 0; i < 40; i++) {
                assertThat(system.resultOf(ofOther.callAsync(new FibonacciGoal(), A_SECOND)).sequence.length)
                        .isEqualTo(1 << 18);
            }
            assertThat(bytesInFiles(system.simulation) - bytesHeld)
                    .as("shared memory that the other's replies took")
                    .isLessThan(20 << 20);

            stalled.pause(false);
            system.awaitEnd(held);
            assertThat(held).noneMatch(CompletableFuture::isCompletedExceptionally);
            assertThat(served).hasSize(80);
        });
    }

    @Test
    void aClientWhoseCallsTimeOutDoesNotFillTheServer() {
        SimulatedRos.run(system -> {
            Program server = system.start();
            List<Long> served = serveSums(server);
            var client = clientOf(system.start().node);
            system.advance(A_SECOND);

            server.spin(false);
            for (int i = 0; i < 4; i++) {
                system.awaitEnd(burst(client, 1000, Duration.ofMillis(100)));
            }
            server.spin(true);

            assertThat(system.resultOf(client.callAsync(request(1, 1), Qos.INFINITE)).sum)
                    .isEqualTo(2);
            assertThat(served).hasSize(1024 + 1);
        });
    }

    @Test
    void aFullServerPushesBackOnAClientThatHasNoWindow() {
        SimulatedRos.run(system -> {
            List<Long> served = serveSums(system.start());
            var participant = system.start().participant();
            var flood = participant.writer(
                    participant.topic(REQUESTS, AddTwoIntsRequest.TYPE),
                    Qos.reliable().keepAll().maxSamples(1000).maxBlockingTime(Duration.ZERO));
            participant.reader(participant.topic("rr/addReply", AddTwoIntsResponse.TYPE), QosProfiles.SERVICES);
            var quiet = clientOf(system.start().node);
            system.advance(A_SECOND);

            long written = 0;
            for (int step = 0; step < 40; step++) {
                for (int i = 0; i < 1000 && flood.write(request(written, 0)) == WriteResult.WRITTEN; i++) {
                    written++;
                }
                system.advance(Duration.ofMillis(1));
            }
            assertThat(written - served.size()).isBetween(8192L, 16_000L);
            assertThat(system.resultOf(quiet.callAsync(request(-1, 0), A_SECOND)).sum)
                    .isEqualTo(-1);

            long all = written + 1;
            system.await("every request is served", () -> served.size() == all);
        });
    }

    @Test
    void aBurstDoesNotOverflowTheHistoryOfARosServer() {
        SimulatedRos.run(system -> {
            var server = new PlainServer(system.start());
            var client = clientOf(system.start().node);
            system.advance(A_SECOND);

            var calls = burst(client, 200, Qos.INFINITE);
            system.awaitEnd(calls);

            assertThat(calls.getLast().join().sum).isEqualTo(199);
            assertThat(server.requests.metrics().count(Counter.SAMPLES_REPLACED))
                    .isZero();
        });
    }

    @Test
    void aClientRefusesCallsWhenTooManyWaitInIt() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var calls = burst(clientOf(new SimulatedRos(simulation).start().node), 65_537, Qos.INFINITE);

            assertThat(calls.stream().filter(CompletableFuture::isDone)).containsExactly(calls.getLast());
            assertThat(calls.getLast().exceptionNow()).hasMessageContaining("Too many calls");
        });
    }

    @Test
    void aCallCostsNoMoreBesideUnrelatedEndpoints() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var system = new SimulatedRos(simulation);
            serveSums(system.start());
            var client = clientOf(system.start().node);
            Node other = system.start().node;
            Supplier<CompletableFuture<?>> call = () -> client.callAsync(request(1, 1), Qos.INFINITE);
            long alone = bytesAllocated(system, call);

            for (int i = 0; i < 300; i++) {
                other.publisher("out" + i, Int64.TYPE, QosProfiles.DEFAULT);
                other.subscription("in" + i, Int64.TYPE, QosProfiles.DEFAULT);
            }

            assertThat(bytesAllocated(system, call)).isLessThan(alone * 11 / 10);
        });
    }

    @Test
    void aGoalCostsNoMoreAfterManyHaveEnded() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var system = new SimulatedRos(simulation);
            system.start().node.actionServer("count", Fibonacci.TYPE, goal -> goal.succeed(new FibonacciResult()));
            Node node = system.start().node;
            var client = node.actionClient("count", Fibonacci.TYPE);
            Supplier<CompletableFuture<?>> goal = () ->
                    client.send(new FibonacciGoal(), _ -> {}, Qos.INFINITE).outcome();
            long atFirst = bytesAllocated(system, goal);

            system.awaitEnd(Stream.generate(goal).limit(2000).toList());

            assertThat(bytesAllocated(system, goal)).isLessThan(atFirst * 3 / 2);
        });
    }

    @Test
    void theStatusShowsTheEndOfEachGoalInABurst() {
        Simulation.runOver(Medium.UDP, simulation -> {
            var system = new SimulatedRos(simulation);
            system.start().node.actionServer("count", Fibonacci.TYPE, goal -> goal.succeed(new FibonacciResult()));
            Node node = system.start().node;
            var client = node.actionClient("count", Fibonacci.TYPE);
            List<GoalStatus> shown = new ArrayList<>();
            node.subscription(
                    "count/_action/status",
                    GoalStatusArray.TYPE,
                    Qos.reliable().keepAll(),
                    (all, _) -> shown.addAll(all.copyTo(null).statusList));
            system.advance(A_SECOND);

            system.awaitEnd(Stream.generate(() -> client.send(new FibonacciGoal(), _ -> {}, Qos.INFINITE)
                            .outcome())
                    .limit(200)
                    .toList());
            system.advance(A_SECOND);

            assertThat(shown.stream()
                            .filter(entry -> entry.status == GoalStatus.STATUS_SUCCEEDED)
                            .map(entry -> entry.goalInfo.goalId)
                            .distinct())
                    .hasSize(200);
        });
    }

    /** For 20 calls at once, after two such rounds to warm up. The simulator runs both sides on this thread. */
    private static long bytesAllocated(SimulatedRos system, Supplier<CompletableFuture<?>> call) {
        long before = 0;
        for (int round = 0; round < 3; round++) {
            system.advance(A_SECOND);
            before = THREADS.getCurrentThreadAllocatedBytes();
            system.awaitEnd(Stream.generate(call).limit(20).toList());
        }
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    private static long bytesInFiles(Simulation simulation) {
        return Stream.of(simulation.directory().toFile().listFiles())
                .mapToLong(File::length)
                .sum();
    }
}
