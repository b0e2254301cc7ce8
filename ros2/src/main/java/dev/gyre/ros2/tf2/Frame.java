package dev.gyre.ros2.tf2;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A coordinate frame and its link to its parent. One thread at a time changes it, and any number read it, with no lock.
 *
 * <p>The history is kept twice. The writer changes one copy while readers use the other, and then the other way round; a
 * reader starts again if the version moved meanwhile. With one copy, a real-time thread could spin for ever on a writer
 * that it had preempted halfway.
 */
final class Frame {
    final String name;

    private final LinkHistory even = new LinkHistory();
    private final LinkHistory odd = new LinkHistory();
    private volatile int version;

    Frame(String name) {
        this.name = name;
    }

    /** Null if the frame has no link at that time. */
    @Nullable
    Frame parentAt(long timeNs) {
        while (true) {
            int seen = version;
            Frame parent = copy(seen).parentAt(timeNs);
            if (isStill(seen)) {
                return parent;
            }
        }
    }

    /** As {@link #parentAt}, and sets the transform to that parent. */
    @Nullable
    Frame read(long timeNs, RigidTransform result) {
        while (true) {
            int seen = version;
            Frame parent = copy(seen).read(timeNs, result);
            if (isStill(seen)) {
                return parent;
            }
        }
    }

    /** It is 0 for a static link, and for none. */
    long newestNs() {
        while (true) {
            int seen = version;
            long newestNs = copy(seen).newestNs();
            if (isStill(seen)) {
                return newestNs;
            }
        }
    }

    @Nullable
    FrameLink describe() {
        while (true) {
            int seen = version;
            FrameLink link = copy(seen).describe(name);
            if (isStill(seen)) {
                return link;
            }
        }
    }

    /** For the writer to read, between its changes. */
    LinkHistory history() {
        return even;
    }

    void add(long stampNs, Frame parent, RigidTransform transform, long cacheNs) {
        takeCopy().add(stampNs, parent, transform, cacheNs);
        takeCopy().add(stampNs, parent, transform, cacheNs);
    }

    void setStatic(Frame parent, RigidTransform transform) {
        takeCopy().setStatic(parent, transform);
        takeCopy().setStatic(parent, transform);
    }

    void clear() {
        takeCopy().clear();
        takeCopy().clear();
    }

    /** Sends readers to the other copy, and returns the one that they were using. */
    private LinkHistory takeCopy() {
        int last = version;
        version = last + 1;
        VarHandle.storeStoreFence(); // Pairs with isStill: a reader that sees part of a change sees this version.
        return copy(last);
    }

    private boolean isStill(int seen) {
        VarHandle.acquireFence();
        return version == seen;
    }

    private LinkHistory copy(int ofVersion) {
        return (ofVersion & 1) == 0 ? even : odd;
    }
}
