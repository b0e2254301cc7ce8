package dev.gyre.ros2.tf2;

import static dev.gyre.ros2.tf2.TransformBuffer.LATEST;

import dev.gyre.ros2.geometry_msgs.msg.Transform;
import org.jspecify.annotations.Nullable;

/** Decides which transforms a buffer stores. Its lock orders the writers, and lookups never take it. */
final class FrameTree {
    /** Frames are never forgotten, so a peer that keeps inventing names must meet a limit. */
    static final int MAX_FRAMES = 65_536;

    final FrameTable frames = new FrameTable();

    private final RigidTransform checked = new RigidTransform();
    private final long cacheNs;

    FrameTree(long cacheNs) {
        this.cacheNs = cacheNs;
    }

    /** Returns null if it is stored. */
    synchronized @Nullable Refusal add(
            CharSequence parent, CharSequence child, long stampNs, Transform transform, boolean isStatic) {
        Refusal refusal = Refusal.ofNumbers(transform);
        return refusal == null ? add(parent, child, stampNs, checked.set(transform), isStatic) : refusal;
    }

    synchronized @Nullable Refusal add(
            CharSequence parentName, CharSequence childName, long stampNs, RigidTransform transform, boolean isStatic) {
        Refusal refusal = Refusal.ofNames(parentName, childName);
        if (refusal != null) {
            return refusal;
        }
        Frame parent = frames.find(parentName);
        Frame child = frames.find(childName);
        if (frames.size() + (parent == null ? 1 : 0) + (child == null ? 1 : 0) > MAX_FRAMES) {
            return Refusal.TOO_MANY_FRAMES;
        }
        if (child != null && !isStatic && isMoving(child) && child.newestNs() - stampNs > cacheNs) {
            return Refusal.TOO_OLD;
        }
        if (parent != null && child != null && !openLoop(parent, child, isStatic ? LATEST : stampNs)) {
            return Refusal.LOOP;
        }
        parent = parent == null ? frames.add(parentName) : parent;
        child = child == null ? frames.add(childName) : child;
        if (isStatic) {
            child.setStatic(parent, transform);
        } else {
            child.add(stampNs, parent, transform, cacheNs);
        }
        return null;
    }

    /**
     * Forgets a link if its newest stamp is far in the future and a new stamp is nearer the truth. One wrong stamp would
     * otherwise make all that follow too old. Returns whether it did.
     */
    synchronized boolean forgetIfAhead(CharSequence childName, long stampNs, long nowNs) {
        Frame child = frames.find(childName);
        if (child == null || child.newestNs() - nowNs <= Math.max(cacheNs, Math.abs(stampNs - nowNs))) {
            return false;
        }
        child.clear();
        return true;
    }

    synchronized void clearMoving() {
        frames.stream().filter(FrameTree::isMoving).forEach(Frame::clear);
    }

    /**
     * Returns false if a link would close a loop. A link of that loop which has been silent for the cache time gives way
     * instead, so that a publisher may turn a link round.
     */
    private boolean openLoop(Frame parent, Frame child, long stampNs) {
        if (parentNear(child, stampNs) == parent) {
            return true;
        }
        Frame silent = null;
        Frame frame = parent;
        for (int depth = 0; frame != null && frame != child && depth <= FramePaths.MAX_DEPTH; depth++) {
            if (isMoving(frame) && stampNs - frame.newestNs() > cacheNs) {
                silent = frame;
            }
            frame = parentNear(frame, stampNs);
        }
        if (frame == child && silent != null) {
            silent.clear();
        }
        return frame != child || silent != null;
    }

    /** Links have rates of their own, so one that lacks the time counts with the nearest that it has. */
    private static @Nullable Frame parentNear(Frame frame, long timeNs) {
        LinkHistory history = frame.history();
        return history.parentAt(
                isMoving(frame) && timeNs != LATEST
                        ? Math.clamp(timeNs, history.oldestNs(), history.newestNs())
                        : LATEST);
    }

    private static boolean isMoving(Frame frame) {
        return !frame.history().isEmpty() && !frame.history().isStatic();
    }
}
