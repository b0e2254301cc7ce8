package dev.gyre.ros2.tf2;

import static dev.gyre.ros2.tf2.TransformBuffer.LATEST;

import org.jspecify.annotations.Nullable;

/** Finds the way between two frames. Links may change meanwhile, so every climb is bounded. */
final class FramePaths {
    /** As in tf2. A frame that is deeper counts as being in a loop. */
    static final int MAX_DEPTH = 1000;

    /** No time, since there is no path. */
    static final long NEVER = Long.MIN_VALUE;

    private FramePaths() {}

    /** The links above a frame at a time, or more than {@link #MAX_DEPTH}. */
    static int depth(Frame frame, long timeNs) {
        int depth = 0;
        for (Frame above = frame.parentAt(timeNs);
                above != null && depth <= MAX_DEPTH;
                above = above.parentAt(timeNs)) {
            depth++;
        }
        return depth;
    }

    /** The lowest frame that both reach by links that have the time, which may be one of the two. */
    static @Nullable Frame commonAncestor(Frame target, Frame source, long timeNs) {
        while (true) {
            int targetDepth = depth(target, timeNs);
            int sourceDepth = depth(source, timeNs);
            if (Math.max(targetDepth, sourceDepth) > MAX_DEPTH) {
                return null;
            }
            Frame ancestor = meet(target, targetDepth, source, sourceDepth, timeNs);
            // A link that comes or goes between the two counts, however far above, makes the climbs miss each other.
            if (ancestor != null || (depth(target, timeNs) == targetDepth && depth(source, timeNs) == sourceDepth)) {
                return ancestor;
            }
        }
    }

    /** Turns {@link TransformBuffer#LATEST} into the newest time that all the links between two frames have reached. */
    static long resolve(Frame target, Frame source, long timeNs) {
        if (timeNs != LATEST) {
            return timeNs;
        }
        if (target == source) {
            return target.newestNs();
        }
        Frame ancestor = commonAncestor(target, source, LATEST);
        if (ancestor == null) {
            return NEVER;
        }
        long commonNs = Math.min(reachedNs(target, ancestor), reachedNs(source, ancestor));
        return commonNs == Long.MAX_VALUE ? LATEST : commonNs;
    }

    static boolean exists(Frame target, Frame source, long timeNs) {
        long atNs = resolve(target, source, timeNs);
        return atNs != NEVER && commonAncestor(target, source, atNs) != null;
    }

    private static @Nullable Frame meet(
            @Nullable Frame one, int oneDepth, @Nullable Frame other, int otherDepth, long timeNs) {
        while (one != other && one != null && other != null && oneDepth + otherDepth > 0) {
            if (oneDepth > otherDepth) {
                one = one.parentAt(timeNs);
                oneDepth--;
            } else {
                other = other.parentAt(timeNs);
                otherDepth--;
            }
        }
        return one == other ? one : null;
    }

    private static long reachedNs(Frame start, Frame ancestor) {
        long reachedNs = Long.MAX_VALUE;
        Frame frame = start;
        for (int depth = 0; frame != null && frame != ancestor && depth < MAX_DEPTH; depth++) {
            long newestNs = frame.newestNs();
            reachedNs = newestNs == 0 ? reachedNs : Math.min(reachedNs, newestNs);
            frame = frame.parentAt(LATEST);
        }
        return reachedNs;
    }
}
