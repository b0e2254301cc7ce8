package dev.gyre.internal.shm.file;

import java.util.concurrent.atomic.AtomicReference;
import org.agrona.BitUtil;

/**
 * The free parts of a file or of an address space. The lowest that fits is taken, and neighbours merge, so the highest
 * place in use stays near the most that was ever in use. It is lock-free, because the data agent shares it.
 */
final class FreeRanges {
    static final long NONE = -1;

    /** The start and the end of each range, in order. */
    private final AtomicReference<long[]> bounds = new AtomicReference<>(new long[0]);

    /** Returns the start of a range that is now the caller's, or {@link #NONE}. */
    long take(long length, long alignment) {
        while (true) {
            long[] seen = bounds.get();
            int i = 0;
            while (i < seen.length && BitUtil.align(seen[i], alignment) + length > seen[i + 1]) {
                i += 2;
            }
            if (i == seen.length) {
                return NONE;
            }
            long start = BitUtil.align(seen[i], alignment);
            if (bounds.compareAndSet(seen, toggled(seen, i + 1, start, start + length))) {
                return start;
            }
        }
    }

    void give(long start, long length) {
        while (true) {
            long[] seen = bounds.get();
            int i = 0;
            while (i < seen.length && seen[i] < start) {
                i += 2;
            }
            assert (i == 0 || seen[i - 1] <= start) && (i == seen.length || seen[i] >= start + length) : "free already";
            if (bounds.compareAndSet(seen, toggled(seen, i, start, start + length))) {
                return;
            }
        }
    }

    /** Inserts two bounds at an index. One that equals its neighbour cancels it. */
    private static long[] toggled(long[] bounds, int index, long start, long end) {
        boolean meetsBefore = index > 0 && bounds[index - 1] == start;
        boolean meetsAfter = index < bounds.length && bounds[index] == end;
        int before = meetsBefore ? index - 1 : index;
        int after = meetsAfter ? index + 1 : index;
        long[] changed = new long[bounds.length + (meetsBefore ? -1 : 1) + (meetsAfter ? -1 : 1)];
        System.arraycopy(bounds, 0, changed, 0, before);
        int next = before;
        if (!meetsBefore) {
            changed[next++] = start;
        }
        if (!meetsAfter) {
            changed[next++] = end;
        }
        System.arraycopy(bounds, after, changed, next, bounds.length - after);
        return changed;
    }
}
