package dev.gyre;

/** The times that Gyre keeps histograms of. */
public enum Latency {
    /** A writer's: from a call to {@code write} or {@code publish} to its return, sending included. */
    WRITE,

    /** A reader's: from a sample's reaching this host until the application is first shown it. */
    RECEIVE_TO_DELIVERY,

    /** A participant's: a duty cycle that found work. */
    DUTY_CYCLE,

    /**
     * A reader's: from a sample's source timestamp until the application is first shown it. Between hosts it includes
     * the difference of their clocks, so see {@link Metrics#clockSkewNs()}. A sample is left out if it has no timestamp,
     * or is shown more than 50 µs before it.
     */
    SOURCE_TO_DELIVERY
}
