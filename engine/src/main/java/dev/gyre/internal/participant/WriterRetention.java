package dev.gyre.internal.participant;

import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.internal.rtps.ReaderProgress;
import org.jspecify.annotations.Nullable;

/**
 * Lets the owner of an unkeyed keep-all writer decide how long each sample is kept. A history holds a sample until every
 * reader has acknowledged it, so one stalled reader would hold the samples that were meant for others.
 */
public final class WriterRetention {
    private final LocalWriter<?, ?> writer;

    public WriterRetention(DataWriter<?, ?> writer) {
        this.writer = (LocalWriter<?, ?>) writer;
    }

    /** Null if the reader is not matched. */
    public @Nullable ReaderProgress progressOf(Guid reader) {
        return writer.rtps.progressOf(reader, writer.clock.nowNs());
    }

    /** Has the readers acknowledge now, and not at the next HEARTBEAT. */
    public void askForAcknowledgments() {
        writer.askForAcknowledgments();
    }

    /** Takes a sample out of the history, if it is still there. Readers that lack it are told to skip it. */
    public void withdraw(long sequenceNumber) {
        writer.rtps.withdraw(sequenceNumber);
    }
}
