package dev.gyre.internal.ros2.testing;

import dev.gyre.DataWriter;
import dev.gyre.Durability;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.ros2.node.Context;
import dev.gyre.ros2.Graph;
import dev.gyre.ros2.GraphEndpoint;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeExecutor;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.RosOptions;
import dev.gyre.ros2.testing.TestRos;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The real nodes and the real engine, on an {@link EventLoop}. */
public final class ManualRos implements TestRos {
    private record TypedTopic(String name, DataType<?, ?, ?> type) {}

    private final ManualExecutor executor = new ManualExecutor(this::participant);
    private final EventLoop loop = new EventLoop(executor);
    private final Map<TypedTopic, DataWriter<?, ?>> publishers = new HashMap<>();
    private final Context context;
    private @Nullable Node ownNode;

    public ManualRos(List<String> arguments) {
        context = Context.open(
                RosOptions.defaults().arguments(arguments).environment(Map.of()).closeOnExit(false),
                options -> LocalParticipant.open(options, new ManualHost(loop, options)),
                _ -> loop.delays);
        var goals = new AtomicLong();
        context.goalIds(() -> new UUID(0, goals.incrementAndGet()));
    }

    @Override
    public Instant now() {
        return Instant.EPOCH.plusNanos(loop.clock.epochNs(loop.clock.nowNs()));
    }

    @Override
    public void runUntilIdle() {
        advance(Duration.ZERO);
    }

    @Override
    public void advance(Duration time) {
        runUntil(() -> false, time);
    }

    @Override
    public boolean runUntil(BooleanSupplier condition, Duration limit) {
        if (limit.isNegative()) {
            throw new IllegalArgumentException("The clock cannot go back by " + limit.negated());
        }
        return loop.runUntil(condition, TimeUnit.NANOSECONDS.convert(limit));
    }

    @Override
    public <T> T resultOf(Future<T> future, Duration limit) {
        runUntil(future::isDone, limit);
        return switch (future.state()) {
            case SUCCESS -> future.resultNow();
            case FAILED -> throw new CompletionException(future.exceptionNow());
            case CANCELLED -> throw new CompletionException(new CancellationException());
            case RUNNING ->
                throw new CompletionException(new TimeoutException("The future is not done after " + limit));
        };
    }

    @Override
    @SuppressWarnings("unchecked") // The type is part of the key.
    public <T> void publish(String topic, DataType<T, ?, ?> type, T message) {
        var key = new TypedTopic(topic, type);
        var publisher = (DataWriter<T, ?>) publishers.get(key);
        if (publisher == null) {
            publisher = ownNode().publisher(topic, type, QosProfiles.LATCHED);
            publishers.put(key, publisher);
        }
        var _ = publisher.write(message); // A keep-last writer is never refused.
        runUntilIdle();
    }

    @Override
    public <T> List<T> record(String topic, DataType<T, ?, ?> type) {
        return recordCopies(topic, type);
    }

    @Override
    public List<String> arguments() {
        return context.arguments();
    }

    @Override
    public Node node(String name, NodeOptions options) {
        Node node = context.node(name, options);
        executor.add(Context.groupsOf(node));
        return node;
    }

    @Override
    public NodeExecutor executor(Node... nodes) {
        throw new IllegalStateException("A TestRos runs its nodes itself: call runUntilIdle or advance instead");
    }

    @Override
    public NodeExecutor multiThreadedExecutor(Node... nodes) {
        return executor(nodes);
    }

    @Override
    public NodeExecutor pinnedExecutor(Node... nodes) {
        return executor(nodes);
    }

    @Override
    public Graph graph() {
        return context.graph();
    }

    @Override
    public Participant participant() {
        return context.participant();
    }

    @Override
    public boolean isRunning() {
        return context.isRunning();
    }

    @Override
    public void close() {
        executor.close();
        context.close();
    }

    private <T, V> List<T> recordCopies(String topic, DataType<T, V, ?> type) {
        List<T> copies = new ArrayList<>();
        Node node = ownNode();
        List<GraphEndpoint> known = graph().publishers(node.resolveTopicName(topic));
        boolean isLatched = !known.isEmpty()
                && known.stream()
                        .map(publisher -> publisher.data().qos())
                        .allMatch(qos ->
                                qos.durability() != Durability.VOLATILE && qos.reliability() == Reliability.RELIABLE);
        // Best-effort matches every publisher, and there is no network to lose anything.
        Qos qos = isLatched ? QosProfiles.LATCHED : Qos.bestEffort();
        node.subscription(topic, type, qos.keepAll(), (view, _) -> copies.add(type.copyOf(view)));
        return copies;
    }

    private Node ownNode() {
        if (ownNode == null) {
            ownNode = node("_test", NodeOptions.defaults().standardServices(false));
        }
        return ownNode;
    }
}
