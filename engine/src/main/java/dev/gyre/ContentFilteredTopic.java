package dev.gyre;

import java.util.List;

/**
 * The samples of a topic that pass a filter, from {@link Topic#filtered}.
 *
 * @param <V> the view that reads a sample in place
 */
public interface ContentFilteredTopic<V> extends TopicDescription<V> {
    String expression();

    List<Object> parameters();

    /**
     * Changes the parameters, for the samples that arrive from now on.
     *
     * @throws IllegalArgumentException if they do not suit the expression, which then keeps those that it had
     */
    void parameters(List<?> parameters);
}
