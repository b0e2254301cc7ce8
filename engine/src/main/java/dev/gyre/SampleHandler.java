package dev.gyre;

/**
 * Reads samples for a {@link DataReader}.
 *
 * @param <V> the view
 */
@FunctionalInterface
public interface SampleHandler<V> {
    /** Both arguments are valid only during the call. {@link DataReader#retain()} keeps a sample for longer. */
    void onSample(V view, SampleInfo info);

    /**
     * An instance has stopped being alive. It comes after that instance's samples, and does not count as one.
     *
     * @param key a view in which only the key's members are set
     */
    default void onInstanceState(V key, SampleInfo info) {}
}
