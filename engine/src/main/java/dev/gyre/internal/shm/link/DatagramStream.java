package dev.gyre.internal.shm.link;

import dev.gyre.internal.rtps.Route;

/** A reader's side of a match as datagrams deliver it. A ring takes the stream over from it, and gives it back. */
public interface DatagramStream {
    Route route();

    /** The next change to deliver. */
    long nextSn();

    /** The first change written after the match. Earlier ones that never come were not lost. */
    long firstLiveSn();

    /** The stream passes to a ring, or back from one. What datagrams have brought out of turn will come again. */
    void resumeAt(long nextSn, long firstLiveSn);

    /** The ring is done with, or there is to be none, so it is for datagrams to ask the writer for more. */
    void onWithoutRing(long nowNs);

    /** Those of the writer's samples up to this one that have not come when it is retired are lost. */
    void onWriterEnded(long lastSampleSn);

    /** Whether the changes of a writer that has gone may go on waiting for room in the history. */
    boolean mayWait(long bytes);
}
