package dev.gyre.internal.codec;

import org.agrona.DirectBuffer;

/**
 * Samples that follow each other in a message as {@link TimedData}, from one writer to the same readers, and with
 * consecutive sequence numbers. The parser reuses it, so it is valid only while handled.
 */
public final class SampleBatch {
    private final SubmessageCursor cursor;
    private int offset;
    private int end;
    private int lastOffset;
    private int samples;
    private int maxPayloadLength;
    private long firstSn;

    SampleBatch(SubmessageCursor cursor) {
        this.cursor = cursor;
    }

    public DirectBuffer buffer() {
        return cursor.buffer;
    }

    /** Where the first sample's headers begin. */
    public int offset() {
        return offset;
    }

    /** Where the last sample's payload ends. */
    public int end() {
        return end;
    }

    public int samples() {
        return samples;
    }

    public int maxPayloadLength() {
        return maxPayloadLength;
    }

    public long firstSn() {
        return firstSn;
    }

    public long lastSn() {
        return firstSn + samples - 1;
    }

    long lastTimestampNs() {
        return TimedData.timestampNs(buffer(), lastOffset);
    }

    /** Finds the samples that continue one, which lies between two positions. There may be none. */
    void findAfter(int previous, int from, int messageEnd) {
        DirectBuffer message = buffer();
        long entityIds = TimedData.entityIds(message, previous);
        long first = TimedData.sequenceNumber(message, previous) + 1;
        int position = from;
        int last = previous;
        int count = 0;
        int longest = 0;
        for (int length; (length = TimedData.check(message, position, messageEnd)) != TimedData.OTHER_FORM; count++) {
            if (TimedData.sequenceNumber(message, position) != first + count
                    || TimedData.entityIds(message, position) != entityIds) {
                break;
            }
            longest = Math.max(longest, length);
            last = position;
            position += TimedData.LENGTH + length;
        }
        offset = from;
        end = position;
        lastOffset = last;
        samples = count;
        maxPayloadLength = longest;
        firstSn = first;
    }
}
