package dev.gyre.cdr;

import org.agrona.DirectBuffer;

/**
 * Binds one reusable view to one payload after another. A payload starts with its encapsulation header.
 *
 * <p>The payload's memory must stay allocated until {@link #unbind}, and no other thread may use the view while it is being
 * bound or unbound. One that does may read past the end of a payload that is off the heap.
 *
 * @param <V> the view
 */
public interface SampleDecoder<V> {
    /** Always the same object. */
    V view();

    /** Validates a payload and shows it through the view. If it is malformed, returns false and leaves it unbound. */
    boolean bind(DirectBuffer buffer, int offset, int length);

    /**
     * As {@link #bind}, for a serialized key: the view shows the key's members, and the default of every other. A type
     * without a key takes an empty one.
     */
    default boolean bindKey(DirectBuffer buffer, int offset, int length) {
        return false;
    }

    /** Why the last {@link #bind} or {@link #bindKey} returned false, for a person to read. It allocates. */
    default String cause() {
        return "it is not a value of the type";
    }

    /** An unbound view throws, and so does every buffer that it handed out: the memory may be gone. */
    void unbind();
}
