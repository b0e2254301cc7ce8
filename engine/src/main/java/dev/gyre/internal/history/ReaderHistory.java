package dev.gyre.internal.history;

import dev.gyre.Qos;
import org.jspecify.annotations.Nullable;

/** A reader's samples, passed lock-free from the data agent, which offers, to one taker at a time. */
public sealed interface ReaderHistory permits KeepAllHistory, KeepLastHistory, KeyedKeepLastHistory {
    /** What became of an offer. The history takes over the caller's reference unless it refuses. */
    enum Outcome {
        ADDED,

        /** The oldest sample of the instance made way. */
        REPLACED,

        /** Refused until the application has taken something. */
        FULL
    }

    static ReaderHistory of(SlotPool pool, Qos qos, boolean isKeyed) {
        if (qos.isKeepAll()) {
            return new KeepAllHistory(pool, qos.maxSamples(), qos.maxBytes());
        }
        return isKeyed
                ? new KeyedKeepLastHistory(pool, qos.depth(), qos.maxInstances())
                : new KeepLastHistory(pool, qos.depth());
    }

    Outcome offer(Slot sample);

    /** The oldest sample, whose reference passes to the caller. */
    @Nullable
    Slot take();

    /** Any thread may ask, even after a close. */
    boolean isEmpty();

    /** Releases all that is left. Neither side may be using the history. */
    void close();
}
