package dev.gyre.internal.runtime;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Exclusive use of some state for one compare-and-set. Nobody holds it across user code or a wait. */
public final class Guard {
    private static final int SPINS = 256;
    private static final long FIRST_PARK_NS = 10_000;
    private static final long MAX_PARK_NS = 1_000_000_000;

    private final AtomicBoolean isHeld = new AtomicBoolean();

    /** Made by the first thread that has to sleep. */
    private volatile @Nullable Signal released;

    public boolean tryAcquire() {
        return !isHeld.get() && isHeld.compareAndSet(false, true);
    }

    /** For application threads. It ends up sleeping, since the holder may need this very core to finish. */
    public void acquire() {
        for (int spins = 0; !tryAcquire(); spins++) {
            if (spins == SPINS) {
                sleepUntilAcquired();
                return;
            }
            Thread.onSpinWait();
        }
    }

    public void release() {
        isHeld.setRelease(false);
        Signal signal = released;
        if (signal != null) {
            signal.raise();
        }
    }

    /** A release has no fence, so one that races a thread's arrival can miss it. The doubling time-out covers that. */
    private void sleepUntilAcquired() {
        Signal signal = signal();
        int place = signal.enter();
        boolean wasInterrupted = false;
        try {
            for (long parkNs = FIRST_PARK_NS; !tryAcquire(); parkNs = Math.min(2 * parkNs, MAX_PARK_NS)) {
                wasInterrupted |= Thread.interrupted(); // Or else it would spin, and keep a virtual thread's carrier.
                LockSupport.parkNanos(this, parkNs);
            }
        } finally {
            signal.leave(place);
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized Signal signal() {
        Signal signal = released;
        if (signal == null) {
            signal = new Signal();
            released = signal;
        }
        return signal;
    }
}
