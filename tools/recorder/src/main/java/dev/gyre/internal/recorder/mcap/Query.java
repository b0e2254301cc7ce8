package dev.gyre.internal.recorder.mcap;

import org.agrona.collections.Int2ObjectHashMap;

/**
 * Which of a file's messages to read.
 *
 * @param firstNs the earliest log time that is wanted, for the id of each channel that is
 * @param lastNs the latest log time that is wanted
 */
public record Query(Int2ObjectHashMap<Long> firstNs, long lastNs) {
    /** Whether it wants any of a channel's messages between two log times, both included. */
    public boolean wants(int channelId, long fromNs, long toNs) {
        Long first = firstNs.get(channelId);
        return first != null && toNs >= first && fromNs <= lastNs;
    }

    /** Whether it wants all of a file, so that what is read can be checked against the file's count. */
    public boolean wantsAllOf(BagFile file) {
        TimeRange times = file.messages();
        return firstNs.size() == file.channels().size()
                && lastNs >= times.endNs()
                && firstNs.values().stream().allMatch(first -> first <= times.startNs());
    }
}
