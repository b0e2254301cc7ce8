package dev.gyre.ros2.tf2;

import dev.gyre.internal.ros2.time.LocalClock;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.TimeJump;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.Transform;
import dev.gyre.ros2.geometry_msgs.msg.TransformStamped;
import dev.gyre.ros2.tf2_msgs.msg.TFMessage;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

/** Stores what arrives for a listener, and keeps the buffer true to the node's clock. */
final class TransformReceiver implements LocalClock.Follower {
    /** For so much simulated time after a jump back, other nodes may still be sending stamps from before it. */
    private static final long STRAGGLING_NS = TimeUnit.SECONDS.toNanos(1);

    private static final int MAX_WARNINGS = 1000;

    private final StringBuilder parent = new StringBuilder();
    private final StringBuilder child = new StringBuilder();
    private final Transform numbers = new Transform();
    private final IntHashSet warned = new IntHashSet();
    private final Node node;
    private final TransformBuffer buffer;
    private long beforeJumpNs;
    private long stragglingUntilNs = Long.MIN_VALUE;
    private long refused;

    TransformReceiver(Node node, TransformBuffer buffer) {
        this.node = node;
        this.buffer = buffer;
    }

    /** It clears at once. A jump's callback would wait for the executor, and then wipe out the new time's transforms. */
    @Override
    public void onStep(TimeJump.Kind kind, long beforeNs, long afterNs) {
        if (kind != TimeJump.Kind.FORWARD) {
            onJump(kind == TimeJump.Kind.BACKWARD, beforeNs, afterNs);
        }
    }

    void onMessage(TFMessage.View message, boolean isStatic) {
        var transforms = message.transforms();
        for (int i = 0; i < transforms.size(); i++) {
            String warning = store(transforms.get(i), isStatic);
            if (warning != null) {
                node.logger().log(Level.WARNING, warning);
            }
        }
        buffer.listeners.tell();
    }

    synchronized long refused() {
        return refused;
    }

    private synchronized void onJump(boolean isBackward, long beforeNs, long afterNs) {
        beforeJumpNs = beforeNs;
        stragglingUntilNs = isBackward ? Math.min(beforeNs, afterNs + STRAGGLING_NS) : Long.MIN_VALUE;
        buffer.clear();
    }

    /** Returns what to log, the first time that a frame has a given fault. */
    private synchronized @Nullable String store(TransformStamped.View transform, boolean isStatic) {
        long stampNs = Times.toNanos(transform.header().stamp());
        if (!isStatic && isFromBeforeJump(stampNs)) {
            refused++;
            return null;
        }
        parent.setLength(0);
        child.setLength(0);
        transform.header().frameId().appendTo(parent);
        transform.childFrameId().appendTo(child);
        transform.transform().copyTo(numbers);
        FrameTree tree = buffer.tree;
        Refusal refusal = tree.add(parent, child, stampNs, numbers, isStatic);
        if (refusal == Refusal.TOO_OLD
                && tree.forgetIfAhead(child, stampNs, node.clock().nowNs())) {
            refusal = tree.add(parent, child, stampNs, numbers, false);
        }
        if (refusal == null) {
            return null;
        }
        refused++;
        boolean isNews = warned.size() < MAX_WARNINGS && warned.add(31 * FrameNames.hash(child) + refusal.hashCode());
        return isNews ? refusal.describe(parent, child) : null;
    }

    private boolean isFromBeforeJump(long stampNs) {
        if (stragglingUntilNs == Long.MIN_VALUE) {
            return false;
        }
        long nowNs = node.clock().nowNs();
        return nowNs < stragglingUntilNs && stampNs - nowNs > beforeJumpNs - stampNs;
    }
}
