package dev.gyre.internal.protocol;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Exclusive use of some state for one compare-and-set. Nobody holds it across user code or a wait. */
public final class Guard {
    private static final int SPINS = 256;
    private static final long PARK_NS = 10_000;

    private final AtomicBoolean isHeld = new AtomicBoolean();

    public boolean tryAcquire() {
        return !isHeld.get() && isHeld.compareAndSet(false, true);
    }

    /** For application threads. It ends up sleeping, since the holder may need this very core to finish. */
    public void acquire() {
        for (int tries = 0; !tryAcquire(); tries++) {
            if (tries < SPINS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(PARK_NS);
            }
        }
    }

    public void release() {
        isHeld.setRelease(false);
    }
}
