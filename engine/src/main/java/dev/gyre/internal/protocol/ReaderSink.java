package dev.gyre.internal.protocol;

/** Where a reader's changes go. It is called by whoever has the reader's {@link Intake}. */
public interface ReaderSink {
    /** The sink for a newly matched writer, which {@code askForHeartbeat} prompts to say how far it has got. */
    ChangeSink open(Match writer, Runnable askForHeartbeat);

    /** Whether something is waiting to be told of changes, and so will not come for them by itself. */
    default boolean isAwaited() {
        return false;
    }

    /** The reader is closed, and so is the sink of each of its writers. */
    default void close() {}
}
