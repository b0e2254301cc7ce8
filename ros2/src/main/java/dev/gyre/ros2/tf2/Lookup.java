package dev.gyre.ros2.tf2;

import dev.gyre.cdr.TextView;

/** One thread's working memory for composing the links between frames. A lookup that fails leaves its result alone. */
final class Lookup {
    private final RigidTransform link = new RigidTransform();
    private final RigidTransform fromSource = new RigidTransform();
    private final RigidTransform fromTarget = new RigidTransform();
    private final RigidTransform toFixed = new RigidTransform();
    private final StringBuilder name = new StringBuilder();

    /** A sample's text, until the next call. */
    CharSequence name(TextView text) {
        name.setLength(0);
        return text.appendTo(name);
    }

    boolean find(Frame target, Frame source, long timeNs, RigidTransform result) {
        while (true) {
            long atNs = FramePaths.resolve(target, source, timeNs);
            Frame ancestor = atNs == FramePaths.NEVER ? null : FramePaths.commonAncestor(target, source, atNs);
            if (ancestor == null) {
                return false;
            }
            if (climb(source, ancestor, atNs, fromSource) && climb(target, ancestor, atNs, fromTarget)) {
                result.set(fromSource.then(fromTarget.invert())).stamp(atNs);
                return true;
            }
            // A link changed after the path was found.
        }
    }

    boolean find(Frame target, long targetNs, Frame source, long sourceNs, Frame fixed, RigidTransform result) {
        if (!find(fixed, source, sourceNs, toFixed) || !find(target, fixed, targetNs, result)) {
            return false;
        }
        toFixed.then(result).stamp(result.stampNs());
        result.set(toFixed);
        return true;
    }

    private boolean climb(Frame start, Frame ancestor, long timeNs, RigidTransform result) {
        result.setIdentity();
        Frame frame = start;
        for (int depth = 0; frame != ancestor && frame != null && depth < FramePaths.MAX_DEPTH; depth++) {
            frame = frame.read(timeNs, link);
            result.then(link);
        }
        return frame == ancestor;
    }
}
