package dev.gyre.internal.recorder.mcap;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

/** The messages of one span in memory, in the order of log time. It is at one of them. */
final class LoadedSpan implements Comparable<LoadedSpan> {
    final ExpandableArrayBuffer buffer;
    final Records records;

    private final IntArrayList starts = new IntArrayList();
    private final LongArrayList timesNs = new LongArrayList();
    private final long offset;
    private final int[] order;
    private int index;

    LoadedSpan(Span span, Input input, Contents contents, Query query, ExpandableArrayBuffer buffer) {
        this.buffer = buffer;
        offset = span.offset();
        records = span.read(input, buffer);
        boolean isInOrder = true;
        while (records.next()) {
            if (records.opcode() == Format.MESSAGE) {
                int channelId = contents.channelOf(records);
                long timeNs = Contents.logTimeOf(records);
                if (query.wants(channelId, timeNs, timeNs)) {
                    isInOrder &= timesNs.isEmpty() || timeNs >= timesNs.getLong(timesNs.size() - 1);
                    starts.addInt(records.start());
                    timesNs.addLong(timeNs);
                }
            }
        }
        IntStream indexes = IntStream.range(0, starts.size());
        order = isInOrder
                ? indexes.toArray()
                : indexes.boxed()
                        .sorted(Comparator.comparingLong(timesNs::getLong))
                        .mapToInt(Integer::intValue)
                        .toArray();
    }

    boolean hasMessage() {
        return index < order.length;
    }

    /** Moves its records to the message that it is at, and itself to the next. */
    Records take() {
        records.moveTo(starts.getInt(order[index++]));
        return records;
    }

    /** Whether its message comes before all of a span's. */
    boolean precedes(Span span) {
        return compareTo(span.startNs(), span.offset()) < 0;
    }

    @Override
    public int compareTo(LoadedSpan other) {
        return compareTo(other.timeNs(), other.offset);
    }

    private int compareTo(long otherNs, long otherOffset) {
        return timeNs() == otherNs ? Long.compare(offset, otherOffset) : Long.compare(timeNs(), otherNs);
    }

    private long timeNs() {
        return timesNs.getLong(order[index]);
    }
}
