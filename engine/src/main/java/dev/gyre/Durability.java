package dev.gyre;

/** The DURABILITY policy. A writer must offer at least what a reader requests. */
public enum Durability {
    /** A reader gets what is written after it has matched. */
    VOLATILE,

    /** A reliable reader also gets what the writer's history holds when they match. */
    TRANSIENT_LOCAL,

    /** Matched by the rules and served as {@link #TRANSIENT_LOCAL}: samples do not outlive their writer. */
    TRANSIENT,

    /** Matched by the rules and served as {@link #TRANSIENT_LOCAL}: nothing is kept on disk. */
    PERSISTENT
}
