package dev.gyre.internal.ros2.node;

import dev.gyre.DataReader;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.cdr.ActionType;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.ros2.action.ActionNames;
import dev.gyre.internal.ros2.action.ActionServer;
import dev.gyre.internal.ros2.action.GoalSender;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.service.Server;
import dev.gyre.internal.ros2.time.FixedRateTimer;
import dev.gyre.internal.ros2.time.GroupInternals;
import dev.gyre.internal.ros2.time.LocalClock;
import dev.gyre.ros2.ActionClient;
import dev.gyre.ros2.ActionHandler;
import dev.gyre.ros2.CallbackGroup;
import dev.gyre.ros2.RetainingHandler;
import dev.gyre.ros2.Service;
import dev.gyre.ros2.Timer;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Makes what has a callback, for a node or for one of its further groups. */
abstract class LocalGroup implements CallbackGroup, GroupInternals {
    final NodeParts parts;

    LocalGroup(NodeParts parts) {
        this.parts = parts;
    }

    @Override
    public abstract LocalNode node();

    @Override
    public NodeParts parts() {
        return parts;
    }

    @Override
    public LocalClock clock() {
        return node().clock;
    }

    @Override
    public <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, SampleHandler<V> handler) {
        DataReader<V> reader = node().subscription(topic, type, qos);
        parts.callbacks().add(reader, handler);
        return reader;
    }

    @Override
    public <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, RetainingHandler<V> handler) {
        DataReader<V> reader = node().subscription(topic, type, qos);
        parts.callbacks().add(reader, handler);
        return reader;
    }

    @Override
    public Timer timer(Duration period, Runnable callback) {
        return startTimer(true, period, callback);
    }

    @Override
    public Timer wallTimer(Duration period, Runnable callback) {
        return startTimer(false, period, callback);
    }

    @Override
    public <Q, R> Service asyncService(
            String service,
            ServiceType<Q, R> type,
            Qos qos,
            Function<? super Q, ? extends CompletionStage<R>> handler) {
        return Server.of(parts, node().resolveServiceName(service), type, qos, handler);
    }

    @Override
    public <G, R, F> Service actionServer(String action, ActionType<G, R, F> type, ActionHandler<G, R, F> handler) {
        return new ActionServer<>(parts, ActionNames.resolve(action, node()), type, handler, node()::now);
    }

    @Override
    public <G, R, F> ActionClient<G, R, F> actionClient(String action, ActionType<G, R, F> type) {
        return new GoalSender<>(parts, ActionNames.resolve(action, node()), type, node().context::newGoalId);
    }

    private Timer startTimer(boolean followsSimulation, Duration period, Runnable callback) {
        Callbacks group = parts.callbacks();
        Runnable call = group.isReentrant() ? () -> group.dispatch(Runnable::run, callback) : callback;
        var timer = FixedRateTimer.start(node().clock, followsSimulation, period, call);
        group.add(timer);
        return timer;
    }
}
