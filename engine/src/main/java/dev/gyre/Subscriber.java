package dev.gyre;

import org.jspecify.annotations.Nullable;

/** Readers that share partitions, or whose samples belong together. */
public interface Subscriber extends Group {
    /** As {@link Participant#reader}. */
    <V> DataReader<V> reader(TopicDescription<V> topic, Qos qos);

    /** As {@link #beginAccess()}, for try-with-resources: closing the result ends the access. */
    Access access();

    /**
     * Until {@link #endAccess()}, the readers show what they hold now and nothing newer, so that a coherent set is seen
     * in all of them or in none. Calls may nest.
     *
     * @throws IllegalStateException if one of the readers is in a call that reads or takes
     */
    void beginAccess();

    /**
     * The reader that has the earliest sample not yet read, or null if there is none. With ordered access at group scope,
     * each call to a reader shows at most one sample, so asking this before each gives the order of writing.
     *
     * @throws IllegalStateException outside {@link #beginAccess()} and {@link #endAccess()}
     */
    @Nullable
    DataReader<?> nextReader();

    void endAccess();
}
