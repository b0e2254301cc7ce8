package dev.gyre.internal.recorder.mcap;

import java.util.Comparator;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.collections.IntHashSet;

/**
 * A part of a file that is read as one: a chunk, or a run of messages that lie outside any.
 *
 * @param looseLength the bytes of such a run, or 0 for a chunk
 * @param startNs the earliest log time in it
 * @param endNs the latest
 * @param channelIds those that have messages in it, or none if the index does not say
 */
record Span(long offset, int looseLength, long startNs, long endNs, IntHashSet channelIds) {
    static final Comparator<Span> BY_TIME =
            Comparator.comparingLong(Span::startNs).thenComparingLong(Span::offset);

    boolean isWantedBy(Query query) {
        for (int id : channelIds.isEmpty() ? query.firstNs().keySet() : channelIds) {
            if (query.wants(id, startNs, endNs)) {
                return true;
            }
        }
        return false;
    }

    Records read(Input input, ExpandableArrayBuffer buffer) {
        return looseLength == 0 ? input.chunk(offset, buffer) : input.records(offset, looseLength, buffer);
    }
}
