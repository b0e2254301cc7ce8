package dev.gyre;

/**
 * Reads samples in {@link DataReader#poll}.
 *
 * @param <V> the view
 */
@FunctionalInterface
public interface SampleHandler<V> {
    /** Both arguments are valid only during the call. {@link DataReader#retain()} keeps a sample for longer. */
    void onSample(V view, SampleInfo info);
}
