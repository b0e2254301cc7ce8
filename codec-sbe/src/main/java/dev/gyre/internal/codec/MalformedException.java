package dev.gyre.internal.codec;

import java.io.Serial;

/** A parameter list breaks the rules. */
public final class MalformedException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public MalformedException(String message) {
        super(message, null, false, false);
    }
}
