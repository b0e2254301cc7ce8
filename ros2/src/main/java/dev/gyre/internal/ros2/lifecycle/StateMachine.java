package dev.gyre.internal.ros2.lifecycle;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Loan;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.ros2.Lifecycle;
import dev.gyre.ros2.LifecycleHandler;
import dev.gyre.ros2.LifecyclePublisher;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Timer;
import dev.gyre.ros2.lifecycle_msgs.msg.TransitionDescription;
import dev.gyre.ros2.lifecycle_msgs.msg.TransitionEvent;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A node's life cycle. Its lock orders the changes of state and their events. No handler runs under it: a second transition
 * is kept out because the state that a handler runs in has none that can be asked for.
 */
public final class StateMachine implements Lifecycle {
    private final Node node;
    private final LifecycleHandler handler;
    private final DataWriter<TransitionEvent, ?> events;
    private volatile State state = State.UNCONFIGURED;
    private volatile boolean mayPublish;

    private StateMachine(Node node, LifecycleHandler handler) {
        this.node = node;
        this.handler = handler;
        this.events = node.publisher("~/transition_event", TransitionEvent.TYPE, QosProfiles.DEFAULT);
    }

    public static Lifecycle offer(Node node, LifecycleHandler handler) {
        var machine = new StateMachine(node, handler);
        LifecycleServices.offer(node, machine);
        return machine;
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public boolean trigger(Transition transition) {
        String label = Edge.labelOf(transition);
        return finish(
                begin(edge -> edge.label().equals(label)).orElseThrow(() -> new IllegalStateException(refusal(label))));
    }

    @Override
    public <T, B> LifecyclePublisher<T, B> publisher(String topic, DataType<T, ?, B> type, Qos qos) {
        return new Publisher<>(node.publisher(topic, type, qos));
    }

    @Override
    public <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, SampleHandler<V> onSample) {
        return node.subscription(topic, type, qos, (view, info) -> {
            if (isActive()) {
                onSample.onSample(view, info);
            }
        });
    }

    @Override
    public Timer timer(Duration period, Runnable callback) {
        return node.timer(period, () -> {
            if (isActive()) {
                callback.run();
            }
        });
    }

    /** Enters the state that a handler runs in, or is empty if the present state has no such transition. */
    synchronized Optional<Edge> begin(Predicate<Edge> isWanted) {
        Optional<Edge> wanted =
                Edge.from(state).filter(Edge::canBeAskedFor).filter(isWanted).findFirst();
        wanted.ifPresent(this::take);
        return wanted;
    }

    /** Runs the handler of a transition that has begun, and returns whether it succeeded. */
    boolean finish(Edge begun) {
        boolean hasSucceeded;
        try {
            hasSucceeded = handle(begun);
        } catch (Exception failure) {
            log(begun.label(), failure);
            leaveBy(Edge.ERROR);
            processError(begun.start(), failure);
            return false;
        } catch (Error fatal) {
            leaveBy(Edge.ERROR);
            leaveBy(Edge.ERROR);
            throw fatal;
        }
        leaveBy(hasSucceeded ? Edge.SUCCESS : Edge.FAILURE);
        return hasSucceeded;
    }

    String refusal(String transition) {
        return "%s is %s, which has no transition %s".formatted(node.fullName(), Edge.labelOf(state), transition);
    }

    private boolean handle(Edge begun) throws Exception {
        return switch (begun.goal()) {
            case CONFIGURING -> handler.onConfigure();
            case CLEANING_UP -> handler.onCleanup();
            case ACTIVATING -> handler.onActivate();
            case DEACTIVATING -> handler.onDeactivate();
            default -> handler.onShutdown(begun.start());
        };
    }

    private void processError(State from, Exception failure) {
        String outcome = Edge.ERROR;
        try {
            outcome = handler.onError(from, failure) ? Edge.SUCCESS : Edge.FAILURE;
        } catch (Exception again) {
            log("error processing", again);
        } finally {
            leaveBy(outcome);
        }
    }

    private void log(String step, Exception failure) {
        node.logger().log(Level.ERROR, "The handler of " + step + " failed", failure);
        if (failure instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void leaveBy(String label) {
        take(Edge.from(state)
                .filter(edge -> edge.label().equals(label))
                .findFirst()
                .orElseThrow());
    }

    private void take(Edge edge) {
        mayPublish = switch (edge.goal()) {
            case ACTIVATING, ACTIVE -> true;
            case UNCONFIGURED, INACTIVE, FINALIZED -> false;
            default -> mayPublish; // A handler that ends the active state can still send a stop.
        };
        state = edge.goal();

        TransitionDescription taken = edge.describe();
        var event = new TransitionEvent();
        event.timestamp = node.clock().nowNs();
        event.transition = taken.transition;
        event.startState = taken.startState;
        event.goalState = taken.goalState;
        Endpoints.writeIfOpen(events, event);
    }

    private final class Publisher<T, B> implements LifecyclePublisher<T, B> {
        private final DataWriter<T, B> writer;

        Publisher(DataWriter<T, B> writer) {
            this.writer = writer;
        }

        @Override
        public boolean write(T sample) {
            return mayPublish && writer.write(sample) == WriteResult.WRITTEN;
        }

        @Override
        public boolean publish(Loan<B> loan) {
            return mayPublish && loan.publish() == WriteResult.WRITTEN;
        }

        @Override
        public DataWriter<T, B> writer() {
            return writer;
        }

        @Override
        public void close() {
            writer.close();
        }
    }
}
