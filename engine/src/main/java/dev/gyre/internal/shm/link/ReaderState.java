package dev.gyre.internal.shm.link;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.SlotPool;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What all of a reader's matches share, on either path. */
public final class ReaderState {
    public final Intake intake;
    public final int readerId;
    public final int maxSampleLength;
    public final SlotPool pool;
    public final Counters counters;

    /** The paths of the matches that have tried shared memory. Any thread may read them. */
    public final Map<Guid, DataPath> paths = new ConcurrentHashMap<>(1);

    final ShownRings shownRings;

    public ReaderState(Intake intake, int readerId, int maxSampleLength, SlotPool pool, Counters counters) {
        this.intake = intake;
        this.readerId = readerId;
        this.maxSampleLength = maxSampleLength;
        this.pool = pool;
        this.counters = counters;
        this.shownRings = new ShownRings(counters.record());
    }
}
