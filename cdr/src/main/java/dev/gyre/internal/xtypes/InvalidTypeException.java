package dev.gyre.internal.xtypes;

import java.io.Serial;

/** A type, or a message about types, breaks the rules or one of the {@link TypeLimits}. */
public final class InvalidTypeException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public InvalidTypeException(String message) {
        super(message, null, false, false);
    }
}
