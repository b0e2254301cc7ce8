package dev.gyre;

/**
 * A set of a publisher's changes, which subscribers with coherent access are shown whole or not at all. Close it exactly
 * once. The publisher reuses the object, so keep no reference to it after that.
 *
 * {@snippet :
 * try (var set = publisher.coherentSet()) {
 *     if (poses.write(pose) == WriteResult.WRITTEN && maps.write(map) == WriteResult.WRITTEN) {
 *         set.commit();
 *     }
 * }
 * }
 */
public interface CoherentSet extends AutoCloseable {
    /**
     * Ends the set, so that readers show it. Within another set it only ends its own part of that.
     *
     * @return false if readers will drop it, because it lacks a write that was refused and not written again
     * @throws IllegalStateException if it has been committed or closed
     */
    boolean commit();

    /** Unless the set has been committed, as after an exception, readers drop it, and any set that it is within. */
    @Override
    void close();
}
