package dev.gyre.internal.discovery;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Lets equal values that never change be one object, since most endpoints have the QoS, the type and the route of many
 * others. It is a small cache that keeps nothing alive, so a flood of different values costs nothing.
 */
final class Interner {
    /** For values that any participant and any thread may share. */
    static final Interner COMMON = new Interner(1024);

    private final AtomicReferenceArray<@Nullable WeakReference<Object>> cells;

    Interner(int capacity) {
        cells = new AtomicReferenceArray<>(capacity);
    }

    @SuppressWarnings("unchecked") // It has the value's class.
    <T> T intern(T value) {
        int index = Math.floorMod(value.hashCode(), cells.length() - 1);
        WeakReference<Object> cell = cells.get(index);
        Object known = cell == null ? null : cell.get();
        if (known != null && known.getClass() == value.getClass() && known.equals(value)) {
            return (T) known;
        }
        cells.set(index, new WeakReference<>(value));
        return value;
    }
}
