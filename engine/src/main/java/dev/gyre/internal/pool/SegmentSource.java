package dev.gyre.internal.pool;

import org.jspecify.annotations.Nullable;

/** Memory that other processes can map. */
public interface SegmentSource {
    /** Memory that lasts until the close, or null if there is none to be had. */
    @Nullable
    Segment allocate(long length);

    void close();
}
