package dev.gyre;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Takes a topic's samples, oldest first, and reads them where they lie, allocating nothing. Threads may share a
 * reader: while one of them is taking, the others find nothing. A closed reader has nothing to take.
 *
 * @param <V> the view that reads a sample in place
 */
public interface DataReader<V> extends Endpoint {
    /** The samples of one reader that the application may hold at once. */
    int MAX_HELD_SAMPLES = 256;

    /**
     * Takes up to {@code limit} samples and shows each to the handler, without blocking. If the handler throws, its
     * sample counts as taken and the others stay.
     *
     * @return the number of samples shown
     */
    int poll(SampleHandler<V> handler, int limit);

    /**
     * Takes as {@link #poll} does, but only what is selected. The samples of an instance come together, unless the
     * subscriber has ordered access at topic or group scope.
     */
    int take(Selector selector, SampleHandler<V> handler, int limit);

    /** Shows what {@link #take(Selector, SampleHandler, int)} would, but leaves it in the history, marked as read. */
    int read(Selector selector, SampleHandler<V> handler, int limit);

    /**
     * Reads the newest sample in the history. What it passes over stays, but no longer ends a {@link #waitForData}.
     *
     * @return false if there is none, or another thread is using the reader
     */
    boolean readLatest(SampleHandler<V> handler);

    /** As {@link #readLatest(SampleHandler)}, within one instance. */
    boolean readLatest(InstanceHandle instance, SampleHandler<V> handler);

    /** Takes one sample to keep, or returns null if there is none. It passes over changes of instances' states. */
    @Nullable
    Sample<V> take();

    /** Called from a handler, keeps the sample that it is being shown. */
    Sample<V> retain();

    /**
     * Sleeps until there is something that has not been shown. Taking may still find no sample: it may have been a
     * change of state, or malformed or rejected, or have expired, or another thread may have been first.
     */
    boolean waitForData(Duration timeout);
}
