package dev.gyre;

/**
 * Follows a built-in topic. It may call the participant. What it throws is logged, and it is called again.
 *
 * @param <D> what the topic holds for each entity
 */
@FunctionalInterface
public interface DiscoveryListener<D> {
    /** An entity is new, or has changed what it announces. */
    void onDiscovered(D data);

    /** An entity was deleted, or its participant left or let its lease run out. */
    default void onLost(D data) {}
}
