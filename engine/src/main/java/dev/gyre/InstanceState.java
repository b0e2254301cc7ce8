package dev.gyre;

/** Whether an instance exists, as a reader sees it. */
public enum InstanceState {
    ALIVE,

    /** A writer has disposed it. */
    NOT_ALIVE_DISPOSED,

    /** Each of its writers has unregistered it, gone, or lost its liveliness. */
    NOT_ALIVE_NO_WRITERS
}
