package dev.gyre.internal.runtime;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Exclusive use of some state for one compare-and-set. Nobody holds it across user code or a wait. */
public final class Guard {
    private static final int SPINS = 256;
    private static final long FIRST_PARK_NS = 10_000;
    private static final long MAX_PARK_NS = 1_000_000_000;

    private static final VarHandle IS_HELD = VarHandles.field(MethodHandles.lookup(), "isHeld", int.class);

    private volatile int isHeld;

    /** Kept only while assertions are on. */
    private @Nullable Thread holder;

    /** Made by the first thread that has to sleep. */
    private volatile @Nullable Signal released;

    public boolean tryAcquire() {
        if (isHeld != 0 || !IS_HELD.compareAndSet(this, 0, 1)) {
            return false;
        }
        assert noteHolder(Thread.currentThread());
        return true;
    }

    public boolean isHeld() {
        return isHeld != 0;
    }

    /** For assertions alone. */
    @SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
    public boolean isHeldByCaller() {
        return holder == Thread.currentThread();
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
        assert isHeld() && noteHolder(null);
        IS_HELD.setRelease(this, 0);
        Signal signal = released;
        if (signal != null) {
            signal.raise();
        }
    }

    private boolean noteHolder(@Nullable Thread thread) {
        holder = thread;
        return true;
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
