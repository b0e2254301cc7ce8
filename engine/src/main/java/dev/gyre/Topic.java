package dev.gyre;

import dev.gyre.cdr.DataType;

/**
 * A name and the type of its samples, from {@link Participant#topic}.
 *
 * @param <T> the plain form of a sample
 * @param <V> the view that reads a sample in place
 * @param <B> the builder that writes a sample into a loan
 */
public interface Topic<T, V, B> extends TopicDescription<V> {
    @Override
    DataType<T, V, B> type();

    /** Sets the bytes that discovery shows to peers with this topic and each of its endpoints here. */
    void topicData(byte[] topicData);

    /**
     * The samples that satisfy an expression in the SQL subset of DDS, such as {@code "range < %0 AND frame = %1"}.
     *
     * @param parameters the values of {@code %0} to {@code %99}, which are never parsed as expressions
     * @throws IllegalArgumentException if the expression or a parameter does not suit the type; the message says where
     */
    ContentFilteredTopic<V> filtered(String expression, Object... parameters);
}
