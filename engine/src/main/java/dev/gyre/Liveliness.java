package dev.gyre;

/** The LIVELINESS policy: what shows that a writer is alive. A writer must offer at least what a reader requests. */
public enum Liveliness {
    /** Its participant is running. */
    AUTOMATIC,

    /** The application writes with any of the participant's writers, or asserts liveliness. */
    MANUAL_BY_PARTICIPANT,

    /** The application writes with this writer, or calls its {@link DataWriter#assertLiveliness()}. */
    MANUAL_BY_TOPIC
}
