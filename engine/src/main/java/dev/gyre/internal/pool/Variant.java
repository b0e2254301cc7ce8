package dev.gyre.internal.pool;

/** A form of some payloads that one implementation needs, because it would misread the standard one. */
public enum Variant {
    /**
     * Cyclone DDS up to 0.10 lays a serialized key out as if its type were final, in the order of its members' ids. It
     * is also sent type information, in its own dialect.
     */
    CYCLONE_0_10,

    /** Later versions are sent type information with an endpoint's announcement. */
    CYCLONE,

    /** OpenDDS by default has nanoseconds, and not a fraction, in the durations of an endpoint's announcement. */
    NANOSECOND_DURATIONS;

    /** Its place in a set of variants. */
    @SuppressWarnings("EnumOrdinal") // It never leaves the process.
    public int bit() {
        return 1 << ordinal();
    }
}
