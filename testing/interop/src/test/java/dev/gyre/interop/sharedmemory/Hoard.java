package dev.gyre.interop.sharedmemory;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** Keeps a reader's newest frames in hand. */
final class Hoard {
    private final Queue<HeldFrame> frames = new ArrayDeque<>();
    private final Checksum checksum = new Checksum();
    private final int capacity;

    Hoard(int capacity) {
        this.capacity = capacity;
    }

    synchronized void add(HeldFrame frame) {
        frames.add(frame);
        if (frames.size() > capacity) {
            frames.remove().verifyAndRelease(checksum);
        }
    }

    /** Fails if a frame has changed, and otherwise returns their numbers. */
    synchronized List<Long> verify() {
        frames.forEach(frame -> frame.verify(checksum));
        return frames.stream().map(HeldFrame::number).toList();
    }
}
