package dev.gyre.internal.subscription;

import dev.gyre.Guid;
import dev.gyre.InstanceState;
import dev.gyre.internal.history.Instance;
import dev.gyre.internal.policy.Timers.Timer;
import dev.gyre.internal.pool.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instance, with all that only the agent knows of it. */
final class TrackedInstance extends Instance {
    final List<MatchedWriter> writers = new ArrayList<>(1);
    final Timer<TrackedInstance> deadline = new Timer<>(this);
    final Timer<TrackedInstance> release = new Timer<>(this);

    /** The serialized key and its hash. */
    Slot key;

    /** The hash that some vendor sends for this key, where that is not ours. */
    boolean hasAlias;

    long aliasHigh;
    long aliasLow;

    boolean isQueuedForReuse;

    @Nullable
    MatchedWriter owner;

    int generation = -1;
    long ordinal;

    /** Of the latest change by source time, with its writer to settle a tie. */
    long sourceTimestampNs = Long.MIN_VALUE;

    @Nullable
    Guid source;

    /** For the time-based filter: when a sample was last let through, and the newest that has come since. */
    long passedNs = Long.MIN_VALUE;

    @Nullable
    Slot heldBack;

    TrackedInstance(Slot key) {
        this.key = key;
    }

    public static TrackedInstance of(Slot change) {
        return (TrackedInstance) Objects.requireNonNull(change.instance);
    }

    /** Gives a sample its place in this instance, which is alive. */
    void number(Slot sample, MatchedWriter writer) {
        ordinal += 1 + writer.takeLost();
        sample.ordinal = ordinal;
        sample.generation = generation;
    }

    /** Whether a sample of a writer leaves it as it is. */
    boolean isAliveWith(MatchedWriter writer) {
        return state == InstanceState.ALIVE && hasWriter(writer);
    }

    boolean hasWriter(MatchedWriter writer) {
        for (int i = 0; i < writers.size(); i++) {
            if (writers.get(i) == writer) {
                return true;
            }
        }
        return false;
    }

    /** Forgets its past, to stand for another key. */
    void reuse(Slot newKey) {
        key.release();
        key = newKey;
        state = InstanceState.NOT_ALIVE_NO_WRITERS;
        writers.clear();
        hasAlias = false;
        owner = null;
        generation = -1;
        shownGeneration = -1;
        ordinal = 0;
        shownOrdinal = 0;
        sourceTimestampNs = Long.MIN_VALUE;
        source = null;
        passedNs = Long.MIN_VALUE;
    }

    /** Returns whether the writer may change the instance, and makes it the owner if so. */
    boolean claim(MatchedWriter writer) {
        if (owner == null || writer.isStrongerThan(owner)) {
            owner = writer;
        }
        return owner == writer;
    }

    /** Passes the instance to the strongest of the writers that are left. */
    void chooseOwner() {
        owner = null;
        for (int i = 0; i < writers.size(); i++) {
            claim(writers.get(i));
        }
    }

    /** Returns whether a change is the latest by source time. Every reader settles a tie the same way. */
    boolean advanceSourceTime(long timestampNs, Guid writer) {
        boolean isTieLost = source != null && MatchedWriter.compare(source, writer) < 0;
        if (timestampNs < sourceTimestampNs || (timestampNs == sourceTimestampNs && isTieLost)) {
            return false;
        }
        sourceTimestampNs = timestampNs;
        source = writer;
        return true;
    }
}
