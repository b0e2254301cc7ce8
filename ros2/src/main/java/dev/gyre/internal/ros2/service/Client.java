package dev.gyre.internal.ros2.service;

import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.SampleInfo;
import dev.gyre.Status;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.ros2.entities.Alarm;
import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.entities.Waits;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.ros2.ServiceClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Requester} for any thread, and completes the calls' futures. A call takes the first reply that comes.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public final class Client<Q, R> implements ServiceClient<Q, R> {
    /** How many unanswered calls a client lets its servers have. The others wait in the client. */
    public record Window(int toGyre, int toOthers) {
        /** For requests that a server takes at once and answers much later. */
        public static final Window WIDE = new Window(RemoteClient.MAX_UNANSWERED / 2, RemoteClient.MAX_UNANSWERED / 2);

        /**
         * A ROS server keeps the last requests of all its clients, to the depth of its QoS, and silently drops the rest.
         * A client is given the same QoS, and leaves half of that depth to others.
         */
        static Window of(Qos qos) {
            return new Window(OpenCalls.MAX_CALLS, Math.clamp(qos.depth() / 2, 1, OpenCalls.MAX_CALLS));
        }
    }

    /** No status tells when a matched server has heard of this client, so it looks again until then. */
    private static final Duration RETRY_INTERVAL = Duration.ofMillis(5);

    private static final Duration REVIEW_INTERVAL = Duration.ofMillis(250);

    private final String name;
    private final Participant participant;
    private final Clock clock;
    private final Delays delays;
    private final Codec<Q> requests;
    private final Codec<R> responses;
    private final Channel channel;
    private final Requester<R> requester;
    private final Alarm retry;
    private final Alarm review;

    /** Futures complete outside the lock, since what follows them may call again. */
    private List<Runnable> completions = new ArrayList<>();

    public Client(NodeParts node, String name, ServiceType<Q, R> type, Qos qos) {
        this(node, name, type, qos, Window.of(qos));
    }

    public Client(NodeParts node, String name, ServiceType<Q, R> type, Qos qos, Window window) {
        this.name = name;
        this.participant = node.endpoints().participant();
        this.clock = ParticipantClock.of(participant);
        this.delays = node.delays();
        this.requests = new Codec<>(type.request());
        this.responses = new Codec<>(type.response());
        this.channel = new Channel(node.endpoints(), Pairing.CLIENT, name, type, qos);
        this.requester = new Requester<>(name, channel, window, this::failLater, this::onRemoved);
        this.retry = new Alarm(node, () -> update(() -> {}));
        this.review = new Alarm(node, this::review);
        channel.reader.watch(Status.DataAvailable.class, _ -> update(this::takeReplies));
        channel.reader.watch(Status.Matched.class, _ -> review());
        channel.writer.watch(Status.Matched.class, _ -> review());
        node.closeWithNode(this::review, channel.writer);
    }

    @Override
    public String name() {
        return name;
    }

    /** Whether some server's two endpoints are matched, and it has heard of this client. */
    public synchronized boolean isAvailable() {
        return !requester.servers.available(null).isEmpty();
    }

    @Override
    public boolean waitForService(Duration timeout) {
        return Waits.until(participant, channel.writer, this::isAvailable, timeout);
    }

    @Override
    public R call(Q request, Duration timeout) throws TimeoutException, InterruptedException {
        long startNs = clock.nowNs();
        Call<R> call = start(request, timeout, null);
        try {
            return Waits.result(participant, call.response, channel.reader, () -> update(this::takeReplies), () -> {
                review();
                if (clock.nowNs() - startNs >= TimeUnit.NANOSECONDS.convert(timeout)) {
                    timeOut(call, timeout);
                }
            });
        } finally {
            call.response.cancel(false);
        }
    }

    @Override
    public CompletableFuture<R> callAsync(Q request, Duration timeout) {
        return start(request, timeout, null).response;
    }

    /** As {@link #callAsync}, but if a participant is given, only its reply counts. */
    public Call<R> start(Q request, Duration timeout, @Nullable Guid server) {
        return start(new Call<>(requests.encode(request), server, timeout.compareTo(Qos.INFINITE) >= 0), timeout);
    }

    /** The time is only for a server to appear. The call then waits for as long as that server has the request. */
    public Call<R> startUnlimited(Q request, Duration timeToAppear, @Nullable Guid server) {
        return start(new Call<>(requests.encode(request), server, true), timeToAppear);
    }

    /** Completes when no reply to a call is expected any more. One that has timed out may wait in its server till then. */
    public synchronized CompletableFuture<Void> removalOf(Call<R> call) {
        if (!requester.calls.contains(call)) {
            return CompletableFuture.completedFuture(null);
        }
        if (call.removal == null) {
            call.removal = new CompletableFuture<>();
        }
        return call.removal;
    }

    @Override
    public void close() {
        channel.close();
        review();
    }

    private Call<R> start(Call<R> call, Duration timeout) {
        update(() -> {
            if (channel.isClosed()) {
                throw new IllegalStateException("The client of " + name + " is closed");
            }
            if (!requester.calls.offer(call)) {
                failLater(call, new GyreException("Too many calls are waiting to be sent to " + name));
            }
        });
        var _ = call.response.whenComplete((_, _) -> onEnded(call));
        delays.unlessDone(call.response, timeout, () -> timeOut(call, timeout));
        return call;
    }

    private synchronized void onEnded(Call<R> call) {
        if (call.answeredBy == null) {
            requester.onEnded(call);
            retry.within(Duration.ZERO);
        }
    }

    private void timeOut(Call<R> call, Duration timeout) {
        boolean isSent;
        boolean hasServer;
        synchronized (this) {
            isSent = !requester.calls.unsent().contains(call);
            hasServer = isSent || !requester.servers.available(call.participant).isEmpty();
            if (!isSent && !(call.isUnlimited && hasServer)) {
                requester.calls.remove(call);
            }
        }
        if (!call.isUnlimited || !hasServer) {
            String what = hasServer ? name + " did not answer" : "No server of " + name + " appeared";
            call.response.completeExceptionally(new TimeoutException(what + " within " + timeout.toMillis() + " ms"));
        } else if (!isSent) {
            delays.unlessDone(call.response, timeout, () -> timeOut(call, timeout));
        }
    }

    private void review() {
        update(() -> {
            if (channel.isClosed()) {
                requester.removeAll().forEach(call -> completions.add(() -> call.response.cancel(false)));
            } else {
                takeReplies();
                requester.review(clock.nowNs());
            }
        });
    }

    /** Makes a change under the lock, sends what can then be sent, and completes the futures that are due. */
    private void update(Runnable change) {
        List<Runnable> due;
        synchronized (this) {
            try {
                change.run();
                if (requester.sendUnsent(clock.nowNs())) {
                    retry.within(RETRY_INTERVAL);
                }
            } catch (GyreException participantFailed) {
                requester.removeAll().forEach(call -> failLater(call, participantFailed));
            } finally {
                if (!requester.calls.isEmpty() || !completions.isEmpty()) {
                    review.within(REVIEW_INTERVAL);
                }
            }
            due = completions;
            completions = new ArrayList<>();
        }
        due.forEach(Runnable::run);
    }

    private void takeReplies() {
        channel.reader.poll(this::onSample, Integer.MAX_VALUE);
    }

    private void onSample(DirectBuffer sample, SampleInfo info) {
        Dialect.of(info.writer()).read(sample, info).ifPresent(frame -> {
            Call<R> call = requester.onFrame(info.writer(), frame);
            if (call != null) {
                completions.add(() -> complete(call, frame.payload()));
            }
        });
    }

    private void complete(Call<R> call, byte[] reply) {
        try {
            call.response.complete(responses
                    .decode(reply)
                    .orElseThrow(() -> new GyreException("The reply of " + name + " is not valid for its type")));
        } catch (RuntimeException | Error e) {
            call.response.completeExceptionally(e);
        }
    }

    private void onRemoved(Call<R> call) {
        CompletableFuture<Void> removal = call.removal;
        if (removal != null) {
            completions.add(() -> removal.complete(null));
        }
    }

    private void failLater(Call<R> call, RuntimeException failure) {
        completions.add(() -> call.response.completeExceptionally(failure));
    }
}
