package dev.gyre.internal.rtps;

import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.pool.Slot;

/** Takes what one matched writer sends a reader, in order, from whoever has the reader's intake. */
public interface ChangeSink {
    /** Takes over the reference to a change, or returns false because there is no room for it now. */
    boolean offer(Slot change);

    /** As {@link #offer} of each sample of a batch. It may decline any batch, and then has done nothing. */
    default boolean tryAdd(SampleBatch batch, long receptionNs) {
        return false;
    }

    /** Changes that the sink refused have been dropped. */
    default void onRefused(long changes) {}

    /** A change was dropped because Gyre cannot use it. */
    default void onUnsupported() {}

    /** Changes that the writer numbered since the match will never come. */
    default void onLost(long changes) {}

    /** The writer has shown that it is alive. */
    default void onAsserted(long nowNs) {}

    /** Every change up to {@code lastSn} has been offered or given up, and no later one has a group number this low. */
    default void onGroupProgress(long groupSn, long lastSn) {}

    /** The writer has been announced again, perhaps with another QoS. */
    default void onChanged(Match writer) {}

    /** The writer is no longer matched, but what it sent last may still come. */
    default void onLeaving() {}

    /** No more will be offered. */
    default void close() {}
}
