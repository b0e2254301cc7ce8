package dev.gyre.internal.cdr;

/** Why a value is malformed, in words that follow its name. */
enum Flaw {
    CUT_SHORT("needs more bytes than the payload has for it"),
    OVER_BOUND("is longer than its bound"),
    NO_TERMINATOR("has no terminating NUL"),
    NOT_TEXT("is not a wide string in any known form"),
    TOO_LARGE("has more bits than its type"),
    TOO_DEEP("is nested more than " + Nesting.MAX_DEPTH + " deep"),
    UNKNOWN_LITERAL("is not a literal of its enum"),
    WRONG_LENGTH("does not have the length that its header gives"),
    REPEATED("occurs twice"),
    NOT_UNDERSTOOD("has an unknown member that must be understood"),
    MISSING("is missing, and has no default"),
    TOO_MANY_DEFAULTS("lacks members whose defaults are too large");

    final String description;

    Flaw(String description) {
        this.description = description;
    }
}
