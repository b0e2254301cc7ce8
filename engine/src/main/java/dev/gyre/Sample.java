package dev.gyre;

/**
 * A received sample that the application holds. Its bytes never change, and it may be handed to another thread. Close
 * it exactly once. After that its methods throw, and its view and info must not be used.
 *
 * @param <V> the view
 */
public interface Sample<V> extends AutoCloseable {
    V view();

    SampleInfo info();

    /** Gives the memory back. A second call throws {@link IllegalStateException}. */
    @Override
    void close();
}
