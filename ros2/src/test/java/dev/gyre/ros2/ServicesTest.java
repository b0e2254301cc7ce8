package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static dev.gyre.ros2.RosSystem.resultOf;
import static dev.gyre.ros2.Sums.add;
import static dev.gyre.ros2.Sums.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gyre.DutyCycle;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsRequest;
import dev.gyre.ros2.example_interfaces.srv.AddTwoIntsResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServicesTest {
    private static final Duration BRIEFLY = Duration.ofMillis(50);

    @RegisterExtension
    final RosSystem system = new RosSystem();

    private Service serve(Function<AddTwoIntsRequest, CompletableFuture<AddTwoIntsResponse>> handler) {
        Ros ros = system.open();
        Node node = ros.node("server");
        Service service = node.asyncService("add", AddTwoInts.TYPE, QosProfiles.SERVICES, handler);
        system.spin(ros, node);
        return service;
    }

    private Service serveSums() {
        return serve(request -> CompletableFuture.completedFuture(add(request)));
    }

    private static ServiceClient<AddTwoIntsRequest, AddTwoIntsResponse> clientIn(Ros ros) {
        return ros.node("client").client("add", AddTwoInts.TYPE);
    }

    @ParameterizedTest
    @EnumSource
    void aCallNeedsNoExecutor(DutyCycle.Mode mode) throws Exception {
        serveSums();
        assertThat(clientIn(system.open(mode)).call(request(2, 3), PATIENCE).sum)
                .isEqualTo(5);
    }

    @Test
    void waitForServiceFollowsTheServer() {
        var client = clientIn(system.open());
        assertThat(client.waitForService(BRIEFLY)).isFalse();

        Service service = serveSums();
        assertThat(client.waitForService(PATIENCE)).isTrue();

        service.close();
        eventually(() -> assertThat(client.waitForService(Duration.ZERO)).isFalse());
    }

    @Test
    void aCallWaitsForItsServerButOneThatTimedOutIsNeverSent() throws Exception {
        var client = clientIn(system.open());
        assertThatThrownBy(() -> client.call(request(1, 0), BRIEFLY))
                .isInstanceOf(TimeoutException.class)
                .hasMessageContaining("No server of /add");
        var response = client.callAsync(request(2, 0), PATIENCE);

        List<Long> served = new CopyOnWriteArrayList<>();
        serve(request -> {
            served.add(request.a);
            return CompletableFuture.completedFuture(add(request));
        });

        assertThat(resultOf(response).sum).isEqualTo(2);
        assertThat(served).containsExactly(2L);
    }

    @Test
    void aLateReplyIsNotTakenForTheNextCalls() throws Exception {
        BlockingQueue<Runnable> replies = new LinkedBlockingQueue<>();
        serve(request -> CompletableFuture.supplyAsync(() -> add(request), replies::add));
        var client = clientIn(system.open());
        assertThat(client.waitForService(PATIENCE)).isTrue();

        assertThatThrownBy(() -> client.call(request(1, 1), BRIEFLY))
                .isInstanceOf(TimeoutException.class)
                .hasMessageContaining("did not answer");
        var second = client.callAsync(request(2, 2), PATIENCE);
        next(replies).run();
        next(replies).run();

        assertThat(resultOf(second).sum).isEqualTo(4);
    }

    @Test
    void eachClientGetsItsOwnRepliesInWhateverOrder() throws Exception {
        BlockingQueue<Runnable> replies = new LinkedBlockingQueue<>();
        serve(request -> CompletableFuture.supplyAsync(() -> add(request), replies::add));
        Ros shared = system.open();
        var clients = List.of(clientIn(shared), clientIn(shared), clientIn(system.open()));

        var calls = IntStream.range(0, 6)
                .mapToObj(i -> clients.get(i % 3).callAsync(request(i, 100), PATIENCE))
                .toList();
        eventually(() -> assertThat(replies).hasSameSizeAs(calls));
        List.copyOf(replies).reversed().forEach(Runnable::run);

        for (int i = 0; i < calls.size(); i++) {
            assertThat(resultOf(calls.get(i)).sum).isEqualTo(100 + i);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackMayCallAndWait(DutyCycle.Mode mode) throws Exception {
        serveSums();
        Ros ros = system.open(mode);
        Node relay = ros.node("relay");
        var onward = relay.client("add", AddTwoInts.TYPE);
        relay.service("add_twice", AddTwoInts.TYPE, request -> {
            try {
                return onward.call(request(add(request).sum, request.b), PATIENCE);
            } catch (TimeoutException | InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        system.spin(ros, relay);

        var client = system.open().node("client").client("add_twice", AddTwoInts.TYPE);

        assertThat(client.call(request(1, 10), PATIENCE).sum).isEqualTo(21);
    }

    @Test
    void aBurstDeeperThanTheProfileIsAllAnswered() throws Exception {
        serveSums();
        var client = clientIn(system.open());

        var calls = IntStream.range(0, 20 * QosProfiles.SERVICES.depth())
                .mapToObj(i -> client.callAsync(request(i, 0), PATIENCE))
                .toList();

        for (int i = 0; i < calls.size(); i++) {
            assertThat(resultOf(calls.get(i)).sum).isEqualTo(i);
        }
    }

    @Test
    void aFailedAnswerLeavesTheServiceWorking() throws Exception {
        serve(request -> request.a < 0
                ? CompletableFuture.failedFuture(new ArithmeticException())
                : CompletableFuture.completedFuture(add(request)));
        var client = clientIn(system.open());

        var failed = client.callAsync(request(-1, 0), PATIENCE);

        assertThat(client.call(request(1, 1), PATIENCE).sum).isEqualTo(2);
        assertThatThrownBy(() -> resultOf(failed)).hasMessageContainingAll("/add", "ArithmeticException");
    }

    @Test
    void whatFollowsATimeOutMayCallAndTimeOutToo() {
        var client = clientIn(system.open());
        var retry = client.callAsync(request(1, 2), BRIEFLY)
                .handle((_, _) -> catchThrowable(() -> client.call(request(1, 2), BRIEFLY)));

        assertThat(retry).succeedsWithin(PATIENCE).isInstanceOf(TimeoutException.class);
    }

    @Test
    void whatFollowsOneCallMayMakeAnotherAndWait() throws Exception {
        var client = system.open().node("client").client("add", AddTwoInts.TYPE);
        var second = client.callAsync(request(1, 2), PATIENCE).thenApply(first -> {
            try {
                return client.call(request(first.sum, 4), PATIENCE);
            } catch (TimeoutException | InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        serveSums();

        assertThat(RosSystem.resultOf(second).sum).isEqualTo(7);
    }
}
