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

    /** Takes one sample to keep, or returns null if there is none. */
    @Nullable
    Sample<V> take();

    /** Called from a handler, keeps the sample that it is being shown. */
    Sample<V> retain();

    /** Sleeps until a sample has arrived. Taking may still find none, if it was malformed or another thread was first. */
    boolean waitForData(Duration timeout);
}
