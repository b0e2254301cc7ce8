package dev.gyre.ros2;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.cdr.ActionType;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * A named member of the graph. Names are expanded and remapped as ROS does it, and one that is invalid throws {@link
 * IllegalArgumentException} with the position and the rule. Callbacks run on the node's {@link NodeExecutor}. It is
 * thread-safe.
 */
public interface Node extends AutoCloseable {
    String name();

    String namespace();

    /** The namespace and the name, as in {@code /robot_a/camera}. */
    String fullName();

    /** The final name of a topic, which alone decides who talks. */
    String resolveTopicName(String name);

    String resolveServiceName(String name);

    /** A publisher is the engine's writer, with its loans. */
    <T, B> DataWriter<T, B> publisher(String topic, DataType<T, ?, B> type, Qos qos);

    /** A subscription that the application takes from by itself. */
    <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos);

    /** A subscription whose samples the executor shows to a handler, where they lie. */
    <V> DataReader<V> subscription(String topic, DataType<?, V, ?> type, Qos qos, SampleHandler<V> handler);

    /** The strongest QoS that matches every publisher of a topic that is known now. */
    Qos bestAvailableForSubscription(String topic);

    /** A QoS that matches every subscription to a topic that is known now. */
    Qos bestAvailableForPublisher(String topic);

    /**
     * Calls back at a fixed rate, first after one period. Periods that are missed are skipped. It goes by the monotonic
     * clock, or by simulated time while the node's {@link #clock()} does.
     */
    Timer timer(Duration period, Runnable callback);

    /** As {@link #timer}, but always by the monotonic clock. */
    Timer wallTimer(Duration period, Runnable callback);

    default <Q, R> Service service(String name, ServiceType<Q, R> type, Function<? super Q, ? extends R> handler) {
        return asyncService(
                name, type, QosProfiles.SERVICES, request -> CompletableFuture.completedFuture(handler.apply(request)));
    }

    /** A service that replies when the handler's stage completes, on any thread. If that fails, a Gyre client is told, and a ROS one gets no reply. */
    <Q, R> Service asyncService(
            String name, ServiceType<Q, R> type, Qos qos, Function<? super Q, ? extends CompletionStage<R>> handler);

    default <Q, R> ServiceClient<Q, R> client(String name, ServiceType<Q, R> type) {
        return client(name, type, QosProfiles.SERVICES);
    }

    <Q, R> ServiceClient<Q, R> client(String name, ServiceType<Q, R> type, Qos qos);

    <G, R, F> Service actionServer(String name, ActionType<G, R, F> type, ActionHandler<G, R, F> handler);

    <G, R, F> ActionClient<G, R, F> actionClient(String name, ActionType<G, R, F> type);

    default NodeParameter<Long> parameter(String name, long defaultValue) {
        return parameter(name, defaultValue, ParameterRules.none());
    }

    default NodeParameter<Double> parameter(String name, double defaultValue) {
        return parameter(name, defaultValue, ParameterRules.none());
    }

    default <T> NodeParameter<T> parameter(String name, T defaultValue) {
        return parameter(name, defaultValue, ParameterRules.none());
    }

    default NodeParameter<Long> parameter(String name, long defaultValue, ParameterRules rules) {
        return parameter(name, Long.valueOf(defaultValue), rules);
    }

    default NodeParameter<Double> parameter(String name, double defaultValue, ParameterRules rules) {
        return parameter(name, Double.valueOf(defaultValue), rules);
    }

    /**
     * Declares a parameter, whose first value is the arguments' or else the default.
     *
     * @param defaultValue a Boolean, Long, Double or String, or an array of byte, boolean, long, double or String
     * @throws IllegalArgumentException if it is declared already, or that value has another type or breaks the rules
     */
    <T> NodeParameter<T> parameter(String name, T defaultValue, ParameterRules rules);

    /** Logs to standard error and to {@code /rosout}. */
    System.Logger logger();

    /** The wall clock, or simulated time if the parameter {@code use_sim_time} is true. */
    NodeClock clock();

    /** The time by {@link #clock()}, for a header's stamp. */
    default Time now() {
        return now(new Time());
    }

    /** Sets a stamp to that time and returns it, with no garbage. */
    Time now(Time reusable);

    /** Closes all that it has made. It always succeeds, however often it is called. */
    @Override
    void close();
}
