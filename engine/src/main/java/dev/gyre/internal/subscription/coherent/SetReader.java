package dev.gyre.internal.subscription.coherent;

import dev.gyre.internal.pool.Slot;
import java.util.List;

/** A reader, as the buffers that hold its changes back see it. */
public interface SetReader {
    /** Those of all its writers. Each buffer adds and removes itself. */
    List<CoherentSetBuffer> setBuffers();

    /** The changes of one writer that may wait for their set or their turn. */
    int maxWaiting();

    /** Whether the application could make room by taking. */
    boolean hasShowable();

    /** Finds a change its instance and room. */
    Verdict prepare(Slot change);

    /** Drops a prepared change of a set that is not whole. */
    void discard(Slot change);

    /** Counts a sample of such a set. */
    void onIncompleteSet();
}
