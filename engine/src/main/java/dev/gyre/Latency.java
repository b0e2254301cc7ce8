package dev.gyre;

/** The times that Gyre keeps histograms of. */
public enum Latency {
    /** A writer's: from a call to {@code write} or {@code publish} to its return, sending included. */
    WRITE,

    /** A reader's: from the duty cycle that completed a sample to the application taking it. */
    RECEIVE_TO_DELIVERY,

    /** A participant's: a duty cycle that found work. */
    DUTY_CYCLE
}
