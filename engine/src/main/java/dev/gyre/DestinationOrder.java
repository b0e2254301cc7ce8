package dev.gyre;

/** The DESTINATION_ORDER policy. A writer must offer at least what a reader requests. */
public enum DestinationOrder {
    /** The last sample to arrive is an instance's value. */
    BY_RECEPTION_TIMESTAMP,

    /** A sample older than one already received is dropped, so all readers end with the same value. */
    BY_SOURCE_TIMESTAMP
}
