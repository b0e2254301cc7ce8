package dev.gyre.internal.shm.ring;

import java.io.IOException;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What waits in a ring, as a third process finds it while both ends carry on.
 *
 * @param oldestNs when the oldest sample was added, or 0 if there is none
 * @param lastSn the sequence number of the newest frame, or 0 if there is none
 * @param takenBack the changes that have overflowed since the reader last came
 */
public record RingBacklog(int samples, long oldestNs, long lastSn, long takenBack) {
    public static final RingBacklog EMPTY = new RingBacklog(0, 0, 0, 0);

    /** Gives copies of parts of a writer's file. */
    public interface Source {
        UnsafeBuffer read(long position, int length) throws IOException;
    }

    /** Of a ring that keeps up it reads the header's front and one stamp. */
    public static RingBacklog of(Source file, int line, RingLayout layout) throws IOException {
        UnsafeBuffer header = file.read(RingLayout.positionOf(line), RingHeader.HOLDS);
        long start = header.getLong(RingHeader.START);
        long agentsHead = header.getLong(RingHeader.HEAD);
        long head = Math.max(agentsHead, header.getLong(RingHeader.READING) - 1);
        long first = Math.max(head, start >>> 1);
        int startPlace = RingHeader.START_PLACES + (int) (start & 1) * Long.BYTES;
        long place = header.getLong(
                first > head ? startPlace : head > agentsHead ? RingHeader.READING_PLACE : RingHeader.HEAD_PLACE);
        long lastTakenSn = header.getLong(RingHeader.LAST_TAKEN_SN) + head - agentsHead;
        long chunk = place & -Frame.LINE;
        int frame = (int) (place - chunk) * Frame.LINE;
        if (!isInFile(chunk) || file.read(chunk + frame, Integer.BYTES).getInt(0) != Frame.stamp(first)) {
            return EMPTY;
        }
        int samples = 0;
        long oldestNs = 0;
        long lastSn = 0;
        UnsafeBuffer copy = file.read(chunk, Frame.CHUNK_LENGTH);
        long skipped = first == head || !isPublished(copy, frame, first)
                ? 0
                : copy.getLong(frame + Frame.SEQUENCE_NUMBER) - 1 - lastTakenSn;
        for (long number = first; number - first < layout.capacity() && isPublished(copy, frame, number); number++) {
            int type = copy.getInt(frame + Frame.TYPE);
            lastSn = copy.getLong(frame + Frame.SEQUENCE_NUMBER);
            if (Frame.kind(type) <= Frame.DATA && samples++ == 0) {
                oldestNs = copy.getLong(frame + Frame.ADDED_NS);
            }
            frame += Frame.length(type);
            if ((type & Frame.LAST_IN_CHUNK) != 0 && isInFile(copy.getLong(frame))) {
                copy = file.read(copy.getLong(frame), Frame.CHUNK_LENGTH);
                frame = 0;
            }
        }
        return new RingBacklog(samples, oldestNs, lastSn, Math.clamp(skipped, 0, Long.MAX_VALUE >> Short.SIZE));
    }

    private static boolean isInFile(long position) {
        return position >= 0 && position < RingLayout.MAX_FILE_LENGTH;
    }

    private static boolean isPublished(UnsafeBuffer chunk, int frame, long number) {
        return frame <= FrameCursor.LAST_OFFSET && chunk.getInt(frame + Frame.STAMP) == Frame.stamp(number);
    }
}
