package dev.gyre;

import dev.gyre.cdr.DataType;

/**
 * A name and the type of its samples, from {@link Participant#topic}.
 *
 * @param <T> the plain form of a sample
 * @param <V> the view that reads a sample in place
 * @param <B> the builder that writes a sample into a loan
 */
public interface Topic<T, V, B> {
    String name();

    DataType<T, V, B> type();
}
