package dev.gyre.internal.pool;

import org.jspecify.annotations.Nullable;

/** Where a pool gets its memory. Any thread may use it, and none waits for a lock that another holds. */
public interface SegmentSource {
    /** Null if there is no space. A source of private memory throws {@link OutOfMemoryError} instead. */
    @Nullable
    Segment allocate(long length, Exposure exposure);

    /** Gives a segment back to the system. */
    void release(Segment segment, long length, Exposure exposure);

    /** As {@link #release}, but leaves the segment's contents to another process that may still be reading them. */
    default void forfeit(Segment segment, long length, Exposure exposure) {
        release(segment, length, exposure);
    }

    /** How much could be allocated now. It makes no garbage. */
    default long availableBytes() {
        return Long.MAX_VALUE;
    }

    /** Called once all segments are back. */
    default void close() {}
}
