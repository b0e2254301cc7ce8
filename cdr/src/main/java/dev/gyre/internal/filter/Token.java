package dev.gyre.internal.filter;

/** A piece of an expression, and the index at which it starts. A string's text is what its quotes hold. */
record Token(Kind kind, String text, int start) {
    enum Kind {
        WORD,
        INTEGER,
        REAL,
        STRING,
        PARAMETER,
        SYMBOL,
        END
    }

    /** Whether it is this symbol, or this keyword in any case. */
    boolean is(String spelling) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(spelling);
    }

    IllegalArgumentException unexpected(String expected) {
        return error("expected " + expected + " but found " + (kind == Kind.END ? "the end" : "'" + text + "'"));
    }

    IllegalArgumentException error(String cause) {
        return errorAt(start, cause);
    }

    static IllegalArgumentException errorAt(int index, String cause) {
        return new IllegalArgumentException("filter expression, position " + (index + 1) + ": " + cause);
    }
}
