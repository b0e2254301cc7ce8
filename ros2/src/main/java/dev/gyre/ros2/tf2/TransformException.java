package dev.gyre.ros2.tf2;

import java.io.Serial;

/** A lookup that has no answer. The message names the frame, the link or the time that is missing. */
public final class TransformException extends Exception {
    @Serial
    private static final long serialVersionUID = 1;

    /** Why there is no answer. */
    public enum Reason {
        /** No transform has named one of the frames. */
        UNKNOWN_FRAME,
        /** The frames are in separate trees. */
        NOT_CONNECTED,
        /** The time is before a link's oldest transform. */
        TOO_OLD,
        /** The time is after a link's newest transform, so waiting may help. */
        TOO_NEW,
        /** Frames that changed parents are above themselves at that time, or the tree is over 1,000 links deep. */
        LOOP
    }

    private final Reason reason;

    TransformException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
