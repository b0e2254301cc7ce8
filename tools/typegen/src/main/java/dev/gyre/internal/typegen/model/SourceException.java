package dev.gyre.internal.typegen.model;

/** A mistake in the input, with a one-line message for its author. */
public final class SourceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SourceException(String message) {
        super(message);
    }
}
