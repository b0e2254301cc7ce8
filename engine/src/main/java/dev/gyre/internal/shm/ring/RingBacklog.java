package dev.gyre.internal.shm.ring;

import java.io.IOException;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What waits in a ring, as a third process finds it while both ends carry on.
 *
 * @param oldestNs when the oldest sample was added, or 0 if there is none
 * @param lastSn the sequence number of the newest entry, or 0 if there is none
 */
public record RingBacklog(int samples, long oldestNs, long lastSn) {
    public static final RingBacklog EMPTY = new RingBacklog(0, 0, 0);

    /** Gives copies of parts of a writer's file. */
    public interface Source {
        UnsafeBuffer read(long position, int length) throws IOException;
    }

    /** Of a ring that keeps up it reads two cache lines. */
    public static RingBacklog of(Source file, int line, RingLayout layout) throws IOException {
        long start = RingLayout.positionOf(line) + RingHeader.LENGTH;
        var front = new EntryRing(file.read(start, Long.BYTES), layout.capacity());
        long head = front.sharedHead();
        if (file.read(start + front.offset(head), Integer.BYTES).getInt(0) != EntryRing.stamp(head)) {
            return EMPTY;
        }
        UnsafeBuffer copy = file.read(start, EntryRing.length(layout.capacity()));
        var entries = new EntryRing(copy, layout.capacity());
        int samples = 0;
        long oldestNs = 0;
        long lastSn = 0;
        // Stamps differ from lap to lap, so this ends within one.
        for (long at = entries.sharedHead(); entries.isPublished(at); at++) {
            int entry = entries.offset(at);
            lastSn = copy.getLong(entry + RingLayout.SEQUENCE_NUMBER);
            if (copy.getByte(entry + RingLayout.KIND) == RingLayout.DATA && samples++ == 0) {
                oldestNs = copy.getLong(entry + RingLayout.ADDED_NS);
            }
        }
        return new RingBacklog(samples, oldestNs, lastSn);
    }
}
