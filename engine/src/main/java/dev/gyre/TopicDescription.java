package dev.gyre;

import dev.gyre.cdr.DataType;

/**
 * What a reader can read: a topic, or a part of one.
 *
 * @param <V> the view that reads a sample in place
 */
public interface TopicDescription<V> {
    /** The topic's name. */
    String name();

    DataType<?, V, ?> type();
}
