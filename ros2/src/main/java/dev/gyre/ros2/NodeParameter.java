package dev.gyre.ros2;

import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A setting of a node that others can read and change. It is thread-safe, and keeps its type.
 *
 * @param <T> the value. An array must not be changed.
 */
public interface NodeParameter<T> {
    String name();

    /** It neither blocks nor allocates. */
    T get();

    /**
     * Changes the value. What a listener throws comes out of this call, after the change and the other listeners.
     *
     * @throws IllegalArgumentException with the reason, if the value is not allowed
     */
    void set(T value);

    /**
     * Allows only values that pass a test, which is described to those who ask, and to those who are refused.
     *
     * @throws IllegalArgumentException if the present value does not pass
     */
    NodeParameter<T> require(Predicate<? super T> test, String description);

    /**
     * Calls a listener after each change, one call at a time and in the order of the changes. It runs on the thread that
     * made the change, which is the executor's for another node's change. A change that comes while the listeners run is
     * told afterwards by the thread that runs them. If a listener throws at another node's change, the value stays, the
     * failure is logged and told to that node, and the spin goes on.
     */
    NodeParameter<T> onChange(Consumer<? super T> listener);
}
