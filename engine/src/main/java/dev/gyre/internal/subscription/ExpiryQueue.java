package dev.gyre.internal.subscription;

import dev.gyre.internal.subscription.ReadCache.Entry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Entries of a read cache by the end of their lifespan. It is a binary heap in which each entry knows its index, since
 * a {@link java.util.PriorityQueue} would search for one that is taken early.
 */
final class ExpiryQueue {
    private final List<Entry> heap = new ArrayList<>();

    @Nullable
    Entry first() {
        return heap.isEmpty() ? null : heap.getFirst();
    }

    void add(Entry entry) {
        heap.add(entry);
        settle(entry, heap.size() - 1);
    }

    /** Does nothing if the entry is not in the queue. */
    void remove(Entry entry) {
        int index = entry.expiryIndex;
        if (index >= 0) {
            entry.expiryIndex = -1;
            Entry last = heap.removeLast();
            if (index < heap.size()) {
                settle(last, index);
            }
        }
    }

    /** Puts an entry at a vacant index, and moves it up or down to where it belongs. */
    private void settle(Entry entry, int vacant) {
        long expiryNs = entry.change().expiryNs;
        int index = vacant;
        while (index > 0 && expiryAt((index - 1) / 2) > expiryNs) {
            put(index, heap.get((index - 1) / 2));
            index = (index - 1) / 2;
        }
        for (int child = 2 * index + 1; child < heap.size(); child = 2 * index + 1) {
            int sooner = child + 1 < heap.size() && expiryAt(child + 1) < expiryAt(child) ? child + 1 : child;
            if (expiryAt(sooner) >= expiryNs) {
                break;
            }
            put(index, heap.get(sooner));
            index = sooner;
        }
        put(index, entry);
    }

    private long expiryAt(int index) {
        return heap.get(index).change().expiryNs;
    }

    private void put(int index, Entry entry) {
        heap.set(index, entry);
        entry.expiryIndex = index;
    }
}
