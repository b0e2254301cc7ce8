package dev.gyre.ros2;

import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * Reads and sets another node's parameters. Each method waits, and fails, as {@link ServiceClient#call} does. A value is a
 * Boolean, Long, Double or String, or an array of byte, boolean, long, double or String. An Integer is set as a
 * Long. It is thread-safe.
 */
public interface ParameterClient extends AutoCloseable {
    /** The other node's full name. */
    String node();

    /** The names, in order. */
    default List<String> list(Duration timeout) throws TimeoutException, InterruptedException {
        return list(List.of(), timeout);
    }

    /** The names that are one of the prefixes, or start with one and a dot. No prefix means all. */
    List<String> list(List<String> prefixes, Duration timeout) throws TimeoutException, InterruptedException;

    /**
     * Empty if the node has no such parameter, or it has no value.
     *
     * @throws IllegalArgumentException if the value has another type
     */
    <T> Optional<T> get(String name, Class<T> type, Duration timeout) throws TimeoutException, InterruptedException;

    /** The values of those that have one, in the order of the names. */
    Map<String, Object> get(List<String> names, Duration timeout) throws TimeoutException, InterruptedException;

    /** The descriptions of those that the node has, in the order of the names. */
    Map<String, ParameterDescriptor> describe(List<String> names, Duration timeout)
            throws TimeoutException, InterruptedException;

    /**
     * Sets one parameter.
     *
     * @throws IllegalArgumentException with the node's reason, if it refuses
     */
    void set(String name, Object value, Duration timeout) throws TimeoutException, InterruptedException;

    /**
     * Sets all or none.
     *
     * @throws IllegalArgumentException with the node's reason, if it refuses
     */
    void setAtomically(Map<String, ?> values, Duration timeout) throws TimeoutException, InterruptedException;

    /** Sets each that the node accepts, in the map's order, and returns its answer to each. */
    Map<String, SetParametersResult> setEach(Map<String, ?> values, Duration timeout)
            throws TimeoutException, InterruptedException;

    @Override
    void close();
}
