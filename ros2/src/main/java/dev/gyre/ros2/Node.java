package dev.gyre.ros2;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.builtin_interfaces.msg.Time;

/**
 * A named member of the graph. Names are expanded and remapped as ROS does it, and one that is invalid throws {@link
 * IllegalArgumentException} with the position and the rule. Callbacks run on the node's {@link NodeExecutor}. It is
 * thread-safe.
 */
public interface Node extends CallbackGroup, AutoCloseable {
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

    /** The strongest QoS that matches every publisher of a topic that is known now. */
    Qos bestAvailableForSubscription(String topic);

    /** A QoS that matches every subscription to a topic that is known now. */
    Qos bestAvailableForPublisher(String topic);

    default <Q, R> ServiceClient<Q, R> client(String name, ServiceType<Q, R> type) {
        return client(name, type, QosProfiles.SERVICES);
    }

    <Q, R> ServiceClient<Q, R> client(String name, ServiceType<Q, R> type, Qos qos);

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

    default <T> NodeParameter<T> requiredParameter(String name, Class<T> type) {
        return requiredParameter(name, type, ParameterRules.none());
    }

    /**
     * Declares a parameter that has no default.
     *
     * @throws IllegalArgumentException if the arguments give it no value, or as {@link #parameter} does
     */
    <T> NodeParameter<T> requiredParameter(String name, Class<T> type, ParameterRules rules);

    /** A client of another node's parameters. A name that does not start with a slash is in this node's namespace. */
    ParameterClient parameterClient(String node);

    /** A further group, whose callbacks run one at a time. A multi-threaded executor gives it a thread of its own. */
    CallbackGroup callbackGroup();

    /** A group in which a multi-threaded executor runs up to so many callbacks at once, even the same one: 128 at most. */
    CallbackGroup reentrantGroup(int maxAtOnce);

    /**
     * Makes this a life-cycle node, which offers the services that {@code ros2 lifecycle} uses.
     *
     * @throws IllegalStateException if it is one already
     */
    Lifecycle lifecycle(LifecycleHandler handler);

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
