package dev.gyre.internal.pool;

/** A form of some payloads that one implementation needs, because it would misread the standard one. */
public enum Variant {
    /** Cyclone DDS up to 0.10 lays a serialized key out as if its type were final, in the order of its members' ids. */
    FLAT_KEYS,

    /** OpenDDS by default has nanoseconds, and not a fraction, in the durations of an endpoint's announcement. */
    NANOSECOND_DURATIONS
}
