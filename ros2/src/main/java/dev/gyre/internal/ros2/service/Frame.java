package dev.gyre.internal.ros2.service;

import dev.gyre.Guid;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A sample of a service, and what ties it to another.
 *
 * @param client the GUID, or in Cyclone's dialect a number in its lower half
 */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on.
record Frame(Kind kind, Guid client, long number, byte[] payload) {
    /** ROS has only messages. The others are {@link ControlFrames}. */
    enum Kind {
        MESSAGE(0),
        FAILURE(1),
        INQUIRY(2),
        REPORT(3);

        /** What stands for it on the wire. */
        final int code;

        Kind(int code) {
            this.code = code;
        }

        static Optional<Kind> of(int code) {
            return Stream.of(values()).filter(kind -> kind.code == code).findFirst();
        }
    }

    Frame(Guid client, long number, byte[] payload) {
        this(Kind.MESSAGE, client, number, payload);
    }
}
