package dev.gyre.internal.shm.ring;

import dev.gyre.DataPath;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.SegmentSource;
import org.jspecify.annotations.Nullable;

/** A writer's file, which holds its slots and a ring for each reader. Tokens and locks are for the writer's guard. */
public interface WriterFile extends SegmentSource {
    /** The path to take once an allocation has failed. */
    DataPath fallback();

    /** Memory for a ring, with whatever an earlier one left in it, or null if there is none to be had. */
    @Nullable
    Segment acquireRing(int length);

    /** For a ring that no other process has open. Its address stays readable. */
    void releaseRing(Segment ring, int length);

    /** Whether it is proved that no reader has a ring open. A reader that is only stopped still has. */
    boolean isDeserted(Segment ring);

    /** A number that no other ring has had, and that is not 0 or -1. */
    long newToken();

    /** Takes its name away. Those who have it open go on using it. */
    void unlink();
}
