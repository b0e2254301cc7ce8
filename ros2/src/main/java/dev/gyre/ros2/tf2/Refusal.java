package dev.gyre.ros2.tf2;

import dev.gyre.ros2.geometry_msgs.msg.Quaternion;
import dev.gyre.ros2.geometry_msgs.msg.Transform;
import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import org.jspecify.annotations.Nullable;

/** Why a transform is not stored. It is a value, so that a peer which keeps sending a bad one makes no garbage. */
enum Refusal {
    BAD_NAME("a frame's name must have from 1 to " + FrameNames.MAX_LENGTH + " characters"),
    OWN_PARENT("a frame cannot be its own parent"),
    BAD_TRANSLATION("a number of its translation is not finite"),
    BAD_ROTATION("its quaternion's length is not 1"),
    LOOP("it would make a loop, since the child is above the parent already"),
    TOO_OLD("it is older than that link's newest transform by more than the buffer's cache time."
            + " If a recording has started again, play it with /clock and set use_sim_time"),
    TOO_MANY_FRAMES("the buffer has its limit of " + FrameTree.MAX_FRAMES + " frames");

    private final String cause;

    Refusal(String cause) {
        this.cause = cause;
    }

    static @Nullable Refusal ofNames(CharSequence parent, CharSequence child) {
        if (!FrameNames.isValid(parent) || !FrameNames.isValid(child)) {
            return BAD_NAME;
        }
        return FrameNames.areSame(parent, child) ? OWN_PARENT : null;
    }

    static @Nullable Refusal ofNumbers(Transform transform) {
        Vector3 t = transform.translation;
        Quaternion q = transform.rotation;
        if (!RigidTransform.isFinite(t.x, t.y, t.z)) {
            return BAD_TRANSLATION;
        }
        return RigidTransform.isRotation(q.x, q.y, q.z, q.w) ? null : BAD_ROTATION;
    }

    static void throwIfAny(@Nullable Refusal refusal, CharSequence parent, CharSequence child) {
        if (refusal != null) {
            throw new IllegalArgumentException(refusal.describe(parent, child));
        }
    }

    String describe(CharSequence parent, CharSequence child) {
        return "The transform " + LookupFailures.link(clipped(parent), clipped(child)) + " is refused: " + cause;
    }

    private static CharSequence clipped(CharSequence name) {
        return name.length() > FrameNames.MAX_LENGTH ? name.subSequence(0, 40) + "..." : name;
    }
}
