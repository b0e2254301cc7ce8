package dev.gyre.ros2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.GyreException;
import dev.gyre.Qos;
import dev.gyre.ros2.SimulatedRos.Program;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciFeedback;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.example_interfaces.action.FibonacciResult;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsRequest;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsResponse;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Clients call a service and send goals, mostly with no time limit, while programs with unequal leases are paused, cut
 * off and restarted on a faulty network. Every call must end, no answer may be wrong, and no request may run twice.
 */
class CallStormTest {
    private static final int EVENTS = 14;

    private record Caller(
            Program program,
            ServiceClient<AddTwoIntsRequest, AddTwoIntsResponse> sums,
            ActionClient<FibonacciGoal, FibonacciResult, FibonacciFeedback> goals) {}

    private final List<Caller> callers = new ArrayList<>();

    /** Each gives whether the answer was the right one. */
    private final List<CompletableFuture<Boolean>> calls = new ArrayList<>();

    private final Map<Long, Integer> runs = new HashMap<>();
    private SimulatedRos system;
    private RandomGenerator random;
    private Program server;
    private int lastId;
    private boolean isStormy = true;

    static LongStream seeds() {
        return Simulation.seeds(16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyCallEnds(long seed) {
        Simulation.runOver(seed % 2 == 0 ? Medium.SHARED_MEMORY : Medium.UDP, seed, this::storm);
    }

    private void storm(Simulation simulation) {
        system = new SimulatedRos(simulation);
        random = simulation.random();
        startServer();
        for (int i = 0; i < 2; i++) {
            Program program = system.start(anyLease());
            callers.add(new Caller(
                    program, Sums.clientOf(program.node), program.node.actionClient("count", Fibonacci.TYPE)));
        }
        simulation.faults(Faults.random(random));
        system.advance(Duration.ofSeconds(1));
        for (int event = 0; event < EVENTS; event++) {
            callers.forEach(this::call);
            system.advance(upToMillis(random.nextBoolean() ? 20 : 1500));
            disturb();
        }
        simulation.faults(Faults.NONE);
        system.awaitEnd(calls);
        for (var call : calls) {
            if (call.isCompletedExceptionally()) {
                assertThat(call.exceptionNow()).isInstanceOfAny(GyreException.class, TimeoutException.class);
            } else {
                assertThat(call.resultNow()).as("the answer is right").isTrue();
            }
        }

        isStormy = false;
        system.advance(Duration.ofSeconds(10));
        calls.clear();
        callers.forEach(this::call);
        system.awaitEnd(calls);
        assertThat(calls).allSatisfy(call -> assertThat(call.join()).isTrue());
        assertThat(runs.values()).as("how often each request ran").containsOnly(1);
    }

    private void call(Caller caller) {
        for (int left = random.nextInt(1, 6); left > 0; left--) {
            int id = ++lastId;
            Duration timeout = isStormy && random.nextInt(4) == 0 ? upToMillis(4000) : Qos.INFINITE;
            if (random.nextBoolean()) {
                calls.add(caller.sums.callAsync(Sums.request(id, 7), timeout).thenApply(reply -> reply.sum == id + 7));
            } else {
                sendGoal(caller, id, timeout);
            }
        }
    }

    private void sendGoal(Caller caller, int id, Duration timeout) {
        var goal = new FibonacciGoal();
        goal.order = id;
        ClientGoal<FibonacciResult> sent = caller.goals.send(goal, _ -> {}, timeout);
        calls.add(sent.accepted());
        calls.add(sent.outcome().thenApply(outcome -> outcome.result().equals(resultFor(id))));
        if (isStormy && random.nextInt(3) == 0) {
            calls.add(sent.cancel(Duration.ofSeconds(30)).thenApply(_ -> true));
        }
    }

    private void disturb() {
        Program victim = random.nextBoolean() ? server : callers.get(random.nextInt(callers.size())).program;
        switch (random.nextInt(8)) {
            case 0, 1, 2 -> {
                victim.pause(true);
                system.advance(upToMillis(5000));
                victim.pause(false);
            }
            case 3, 4, 5 -> {
                victim.cutOff(true);
                callers.forEach(this::call);
                system.advance(upToMillis(5000));
                victim.cutOff(false);
            }
            case 6 -> restartServer();
            default -> {}
        }
    }

    private void restartServer() {
        if (random.nextBoolean()) {
            server.kill();
        } else {
            server.close();
        }
        startServer();
    }

    private void startServer() {
        server = system.start(anyLease());
        Node node = server.node;
        node.asyncService(Sums.SERVICE, AddTwoInts.TYPE, QosProfiles.SERVICES, request -> {
            runs.merge(request.a, 1, Integer::sum);
            return CompletableFuture.supplyAsync(() -> sumUnlessFaulty(request), work -> soon(node, work));
        });
        node.actionServer("count", Fibonacci.TYPE, goal -> {
            runs.merge((long) goal.goal().order, 1, Integer::sum);
            soon(node, () -> goal.succeed(resultFor(goal.goal().order)));
        });
    }

    private AddTwoIntsResponse sumUnlessFaulty(AddTwoIntsRequest request) {
        if (isStormy && random.nextInt(10) == 0) {
            throw new ArithmeticException();
        }
        return Sums.add(request);
    }

    /** At once, or within three seconds. */
    private void soon(Node node, Runnable work) {
        if (random.nextBoolean()) {
            work.run();
            return;
        }
        var due = new CompletableFuture<Void>();
        Timer timer = node.timer(upToMillis(3000), () -> due.complete(null));
        var _ = due.thenRun(timer::close).thenRun(work);
    }

    private static FibonacciResult resultFor(int id) {
        var result = new FibonacciResult();
        result.sequence = new int[] {id};
        return result;
    }

    /** An outage often outlasts one side's lease and not the other's. */
    private Duration anyLease() {
        return Duration.ofSeconds(random.nextBoolean() ? 2 : 6);
    }

    private Duration upToMillis(int millis) {
        return Duration.ofMillis(random.nextInt(1, millis));
    }
}
