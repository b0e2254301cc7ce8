package dev.gyre;

/** Writers that share partitions, or whose changes belong together. */
public interface Publisher extends Group {
    /** As {@link Participant#writer}. */
    <T, B> DataWriter<T, B> writer(Topic<T, ?, B> topic, Qos qos);

    /**
     * Begins a set of changes, for try-with-resources. What this publisher's writers write is part of it until it is
     * committed or closed.
     *
     * @throws IllegalStateException unless the presentation has coherent access
     */
    CoherentSet coherentSet();

    /**
     * Begins a set of changes, which subscribers with coherent access are shown whole or not at all. Calls may nest.
     *
     * @throws IllegalStateException unless the presentation has coherent access
     */
    void beginCoherentChanges();

    /**
     * Ends the set, if it answers the outermost {@link #beginCoherentChanges()}. Readers drop a set that lacks a write
     * which was refused and not written again.
     */
    void endCoherentChanges();
}
