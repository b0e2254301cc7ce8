package dev.gyre.internal.shm.ring;

import java.util.List;
import org.agrona.UnsafeApi;

/**
 * The stamps that some rings' next entries will have, side by side, so that an idle ring costs one load.
 *
 * <p>What it finds is a hint, to be confirmed by {@link Borrower#hasEntry()}. A thread that looks while another consumes
 * may miss an entry, which that other thread or the next look then finds.
 */
public final class RingWatch {
    private final long[] addresses;
    private final int[] stamps;

    public RingWatch(List<Borrower> rings) {
        addresses = new long[rings.size()];
        stamps = new int[rings.size()];
        for (int i = 0; i < rings.size(); i++) {
            follow(i, rings.get(i));
        }
    }

    /** For the consumer, whenever it may have moved on in a ring. */
    public void follow(int index, Borrower ring) {
        EntryRing entries = ring.entries();
        addresses[index] = entries.address();
        stamps[index] = EntryRing.stamp(entries.position());
    }

    /** The first ring from an index on that seems to have an entry, or the number of rings. */
    public int next(int from) {
        long[] at = addresses;
        int[] expected = stamps;
        int index = from;
        while (index < at.length && UnsafeApi.getInt(at[index]) != expected[index]) {
            index++;
        }
        return index;
    }
}
