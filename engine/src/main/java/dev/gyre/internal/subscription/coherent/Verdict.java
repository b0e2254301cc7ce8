package dev.gyre.internal.subscription.coherent;

/** What became of a change that a reader was asked to prepare. */
public enum Verdict {
    /** It must be applied or discarded. */
    READY,
    /** It is of no interest to this reader, and has been released. */
    IGNORED,
    /** It was wanted but cannot be had, and has been counted and released. */
    DROPPED,
    /** It is still the caller's, to offer again when the application has taken something. */
    NO_ROOM
}
