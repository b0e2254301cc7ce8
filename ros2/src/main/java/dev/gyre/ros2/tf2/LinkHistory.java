package dev.gyre.ros2.tf2;

import static dev.gyre.ros2.tf2.TransformBuffer.LATEST;

import org.jspecify.annotations.Nullable;

/**
 * One frame's parents and its transforms to them, in a ring that is sorted by time. A method that reads may run during a
 * change: it then returns nonsense, which {@link Frame} discards, but it ends and does not throw.
 */
final class LinkHistory {
    /** Ten seconds at 13 kHz, in 9 MiB. */
    static final int MAX_SIZE = 1 << 17;

    /** One object, so that a reader never pairs arrays of two capacities. The capacity is a power of two. */
    private static final class Slots {
        final long[] stamps;
        final Frame[] parents;
        final double[] transforms;

        Slots(int capacity) {
            stamps = new long[capacity];
            parents = new Frame[capacity];
            transforms = new double[capacity * PackedTransforms.LENGTH];
        }

        void copy(int from, Slots destination, int to) {
            int length = PackedTransforms.LENGTH;
            destination.stamps[to] = stamps[from];
            destination.parents[to] = parents[from];
            System.arraycopy(transforms, from * length, destination.transforms, to * length, length);
        }
    }

    private Slots slots = new Slots(1);
    private int first;
    private int size;
    private boolean isStatic;

    /** From this time on, the parent is the newest entry's, and finding it takes no search. */
    private long sameParentFromNs = Long.MIN_VALUE;

    boolean isEmpty() {
        return size == 0;
    }

    boolean isStatic() {
        return isStatic;
    }

    long oldestNs() {
        return stamp(slots, 0);
    }

    /** It is 0 for a static link, and for none. */
    long newestNs() {
        return size == 0 ? 0 : stamp(slots, size - 1);
    }

    /** Null if the history does not reach the time. */
    @Nullable
    Frame parentAt(long timeNs) {
        Slots ring = slots;
        if (!covers(ring, timeNs)) {
            return null;
        }
        boolean isNewest = timeNs == LATEST || timeNs >= sameParentFromNs;
        return ring.parents[slot(ring, isNewest ? size - 1 : floor(ring, timeNs))];
    }

    /** As {@link #parentAt}, and sets the transform to that parent. */
    @Nullable
    Frame read(long timeNs, RigidTransform result) {
        Slots ring = slots;
        if (!covers(ring, timeNs)) {
            return null;
        }
        boolean isNewest = isStatic || timeNs == LATEST;
        int index = isNewest ? size - 1 : floor(ring, timeNs);
        int before = slot(ring, index);
        int after = slot(ring, index + 1);
        long beforeNs = ring.stamps[before];
        Frame parent = ring.parents[before];
        // Transforms to two parents have nothing between them, so the earlier holds until the change.
        if (isNewest || beforeNs == timeNs || parent != ring.parents[after]) {
            PackedTransforms.get(ring.transforms, before, result);
        } else {
            double fraction = (double) (timeNs - beforeNs) / (double) (ring.stamps[after] - beforeNs);
            PackedTransforms.interpolate(ring.transforms, before, after, fraction, result);
        }
        return parent;
    }

    @Nullable
    FrameLink describe(String child) {
        Frame parent = parentAt(LATEST);
        return parent == null ? null : new FrameLink(parent.name, child, isStatic, size, oldestNs(), newestNs());
    }

    void setStatic(Frame parent, RigidTransform transform) {
        clear();
        add(0, parent, transform, 0);
        isStatic = true;
    }

    /** Adds a transform or replaces the one with its stamp, and forgets those that are now too old. */
    void add(long stampNs, Frame parent, RigidTransform transform, long cacheNs) {
        if (isStatic) {
            clear();
        }
        if (size > 0 && parent != parentAt(LATEST)) {
            sameParentFromNs = Math.max(stampNs, newestNs());
        }
        while (size > 0 && (stampNs - oldestNs() > cacheNs || size == MAX_SIZE)) {
            first = slot(slots, 1);
            size--;
        }
        int index = size == 0 || stampNs > newestNs() ? size - 1 : floor(slots, stampNs);
        if (index < 0 || stamp(slots, index) != stampNs) {
            makeRoomAt(++index);
        }
        int slot = slot(slots, index);
        slots.stamps[slot] = stampNs;
        slots.parents[slot] = parent;
        PackedTransforms.put(slots.transforms, slot, transform);
    }

    void clear() {
        size = 0;
        isStatic = false;
        sameParentFromNs = Long.MIN_VALUE;
    }

    private boolean covers(Slots ring, long timeNs) {
        return size > 0
                && (isStatic || timeNs == LATEST || (timeNs >= stamp(ring, 0) && timeNs <= stamp(ring, size - 1)));
    }

    /** The index of the last entry at or before a time, or -1. Most lookups are recent, so it gallops from the end. */
    private int floor(Slots ring, long timeNs) {
        int above = size;
        int below = above - 1;
        for (int step = 2; below >= 0 && stamp(ring, below) > timeNs; step *= 2) {
            above = below;
            below = Math.max(-1, below - step);
        }
        while (above - below > 1) {
            int middle = (below + above) >> 1;
            if (stamp(ring, middle) > timeNs) {
                above = middle;
            } else {
                below = middle;
            }
        }
        return below;
    }

    private void makeRoomAt(int index) {
        if (size == slots.stamps.length) {
            var larger = new Slots(2 * size);
            for (int i = 0; i < size; i++) {
                slots.copy(slot(slots, i), larger, i);
            }
            slots = larger;
            first = 0;
        }
        for (int i = size++; i > index; i--) {
            slots.copy(slot(slots, i - 1), slots, slot(slots, i));
        }
    }

    private long stamp(Slots ring, int index) {
        return ring.stamps[slot(ring, index)];
    }

    private int slot(Slots ring, int index) {
        return (first + index) & (ring.stamps.length - 1);
    }
}
