package dev.gyre.internal.rtps;

/** Where a reader's changes go. It is called by whoever has the reader's intake. */
public interface ReaderSink {
    /** The sink for a newly matched writer, which {@code askForHeartbeat} prompts to say how far it has got. */
    ChangeSink open(Match writer, Runnable askForHeartbeat);

    /** The reader is closed, and so is the sink of each of its writers. */
    default void close() {}
}
