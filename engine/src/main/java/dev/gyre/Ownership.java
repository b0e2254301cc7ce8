package dev.gyre;

/** The OWNERSHIP policy. A writer and a reader must agree on it. */
public enum Ownership {
    /** A reader takes an instance's samples from every writer. */
    SHARED,

    /** A reader takes them only from the strongest writer that is alive and keeps the reader's deadline. */
    EXCLUSIVE
}
