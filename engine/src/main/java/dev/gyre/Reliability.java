package dev.gyre;

/** The RELIABILITY policy. A writer must offer at least what a reader requests. */
public enum Reliability {
    /** Samples are sent once. Those that arrive are in order. */
    BEST_EFFORT,

    /** Lost samples are sent again for as long as the writer's history holds them. */
    RELIABLE
}
