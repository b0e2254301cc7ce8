package dev.gyre.cdr;

import org.agrona.DirectBuffer;

/**
 * Binds one reusable view to one received payload after another.
 *
 * @param <V> the view
 */
public interface SampleDecoder<V> {
    /** Always the same object. */
    V view();

    /** Validates a payload and shows it through the view. If it is malformed, returns false and leaves it unbound. */
    boolean bind(DirectBuffer buffer, int offset, int length);

    /** An unbound view throws, and so does every buffer that it handed out: the memory may be gone. */
    void unbind();
}
