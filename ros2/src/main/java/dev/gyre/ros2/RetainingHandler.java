package dev.gyre.ros2;

import dev.gyre.Sample;
import dev.gyre.SampleInfo;

/**
 * Reads a subscription's samples, and may keep them.
 *
 * @param <V> the view
 */
@FunctionalInterface
public interface RetainingHandler<V> {
    /**
     * The sample that a handler is being shown.
     *
     * @param <V> the view
     */
    interface Shown<V> {
        /**
         * Keeps the sample, with no copy and no garbage. Call it once at most. From then on read the result, and close it
         * when done: a subscription can have {@link dev.gyre.DataReader#MAX_HELD_SAMPLES} held at once.
         */
        Sample<V> retain();
    }

    /** The arguments are valid only during the call. */
    void onSample(V view, SampleInfo info, Shown<V> shown);
}
