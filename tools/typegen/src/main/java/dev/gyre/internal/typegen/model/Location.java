package dev.gyre.internal.typegen.model;

import org.antlr.v4.runtime.Token;

/** A place in a source file. Lines and columns count from 1. */
public record Location(String file, int line, int column) {
    public static Location of(Token token) {
        return new Location(token.getInputStream().getSourceName(), token.getLine(), token.getCharPositionInLine() + 1);
    }

    public static Location startOf(Object file) {
        return new Location(file.toString(), 1, 1);
    }

    public SourceException error(String cause) {
        return new SourceException(this + ": " + cause);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
