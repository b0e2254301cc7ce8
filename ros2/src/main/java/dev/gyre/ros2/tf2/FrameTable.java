package dev.gyre.ros2.tf2;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/** Frames by name. One thread at a time adds, and any finds. Unlike a map, it finds text that is not a string. */
final class FrameTable {
    /** Open addressing, at most half full. */
    private volatile AtomicReferenceArray<@Nullable Frame> slots = new AtomicReferenceArray<>(16);

    private int size;

    int size() {
        return size;
    }

    @Nullable
    Frame find(CharSequence name) {
        var table = slots;
        int mask = table.length() - 1;
        for (int at = Hashing.hash(FrameNames.hash(name), mask); ; at = (at + 1) & mask) {
            Frame frame = table.get(at);
            if (frame == null || FrameNames.areSame(frame.name, name)) {
                return frame;
            }
        }
    }

    Frame add(CharSequence name) {
        if (2 * ++size > slots.length()) {
            var larger = new AtomicReferenceArray<@Nullable Frame>(2 * slots.length());
            stream().forEach(frame -> put(larger, frame));
            slots = larger;
        }
        var frame = new Frame(FrameNames.plain(name));
        put(slots, frame);
        return frame;
    }

    Stream<Frame> stream() {
        var table = slots;
        return IntStream.range(0, table.length()).mapToObj(table::get).filter(Objects::nonNull);
    }

    private static void put(AtomicReferenceArray<@Nullable Frame> table, Frame frame) {
        int mask = table.length() - 1;
        int at = Hashing.hash(FrameNames.hash(frame.name), mask);
        while (table.get(at) != null) {
            at = (at + 1) & mask;
        }
        table.set(at, frame);
    }
}
