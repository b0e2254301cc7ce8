package dev.gyre.internal.subscription.coherent;

import dev.gyre.internal.runtime.Parking;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * Numbers what the agent adds to the readers of one subscriber, and brackets what must appear at once. It is a sequence
 * lock: the agent never waits, and a taker that overlaps a commit looks again.
 */
public final class Arrivals {
    private static final AtomicLongFieldUpdater<Arrivals> LAST =
            AtomicLongFieldUpdater.newUpdater(Arrivals.class, "last");

    /** The agent may need this core to finish. A real-time thread has no timer slack, so less might not give it up. */
    private static final long PARK_NS = 10_000;

    private volatile long last;
    private volatile int version;

    /** For the agent: numbers some changes, and returns the first one's number. */
    public long next(int changes) {
        long order = last + 1;
        LAST.lazySet(this, order + changes - 1);
        return order;
    }

    public long last() {
        return last;
    }

    /** For the agent, before and after a commit. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the agent writes it.
    void toggleCommit() {
        version++;
        VarHandle.storeStoreFence();
    }

    /** Runs a collection until one runs that no commit overlaps. */
    public void betweenCommits(Runnable collection) {
        while (true) {
            int before = version;
            if ((before & 1) != 0) {
                Parking.uninterruptibly(PARK_NS);
                continue;
            }
            collection.run();
            VarHandle.loadLoadFence();
            if (version == before) {
                return;
            }
        }
    }
}
