package dev.gyre.internal.history;

import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * A hash map from 16-byte keys, GUIDs or key hashes, given as two halves. It allocates only to grow. For one thread.
 *
 * @param <V> the values
 */
public final class KeyMap<V> {
    /** Many maps are never used, so all share one empty place until their first entry. Nothing is stored in it. */
    private static final long[] NO_KEYS = new long[2];

    private static final @Nullable Object[] NO_VALUES = new Object[1];

    private long[] keys = NO_KEYS;
    private @Nullable Object[] values = NO_VALUES;
    private int size;

    public int size() {
        return size;
    }

    public @Nullable V get(long high, long low) {
        return valueAt(find(high, low));
    }

    public void put(long high, long low, V value) {
        int index = find(high, low);
        if (values[index] == null) {
            if (2 * (size + 1) > values.length) {
                grow();
                index = find(high, low);
            }
            size++;
        }
        set(index, high, low, value);
    }

    public void remove(long high, long low) {
        int hole = find(high, low);
        if (values[hole] == null) {
            return;
        }
        size--;

        // Entries that had probed past the hole move back into it, so that no search stops short.
        int mask = values.length - 1;
        for (int index = (hole + 1) & mask; values[index] != null; index = (index + 1) & mask) {
            int home = home(keys[2 * index], keys[2 * index + 1]);
            if (((index - home) & mask) >= ((index - hole) & mask)) {
                set(hole, keys[2 * index], keys[2 * index + 1], values[index]);
                hole = index;
            }
        }
        values[hole] = null;
    }

    private int find(long high, long low) {
        int index = home(high, low);
        while (values[index] != null && (keys[2 * index] != high || keys[2 * index + 1] != low)) {
            index = (index + 1) & (values.length - 1);
        }
        return index;
    }

    private int home(long high, long low) {
        return Hashing.hash(high ^ Long.rotateLeft(low * 0x9e37_79b9_7f4a_7c15L, 32)) & (values.length - 1);
    }

    private void set(int index, long high, long low, @Nullable Object value) {
        keys[2 * index] = high;
        keys[2 * index + 1] = low;
        values[index] = value;
    }

    @SuppressWarnings("unchecked") // Only put() adds values.
    private @Nullable V valueAt(int index) {
        return (V) values[index];
    }

    private void grow() {
        long[] oldKeys = keys;
        @Nullable Object[] oldValues = values;
        long[] newKeys = new long[2 * oldKeys.length];
        values = new Object[2 * oldValues.length];
        keys = newKeys; // Only now, so that running out of heap leaves the map as it was.
        for (int i = 0; i < oldValues.length; i++) {
            if (oldValues[i] != null) {
                set(find(oldKeys[2 * i], oldKeys[2 * i + 1]), oldKeys[2 * i], oldKeys[2 * i + 1], oldValues[i]);
            }
        }
    }
}
