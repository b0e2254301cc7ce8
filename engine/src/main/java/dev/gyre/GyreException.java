package dev.gyre;

import java.io.Serial;

/** This host or JVM cannot do what was asked. The message is one line that names the cause and the cure. */
public final class GyreException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public GyreException(String message) {
        super(message);
    }

    public GyreException(String message, Throwable cause) {
        super(message, cause);
    }
}
