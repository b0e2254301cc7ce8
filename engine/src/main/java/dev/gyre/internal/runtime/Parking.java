package dev.gyre.internal.runtime;

import java.util.concurrent.locks.LockSupport;

/** Parking for waits that an interrupt must not end. */
public final class Parking {
    private Parking() {}

    /**
     * Parks even if the thread is interrupted, and leaves it so. A plain park would return at once,
     * and a loop of those on a virtual thread never gives its carrier to the thread that it waits for.
     */
    public static void uninterruptibly(long timeNs) {
        boolean wasInterrupted = Thread.interrupted();
        // An interrupt also leaves a permit, which the first park uses up.
        if (wasInterrupted) {
            LockSupport.parkNanos(1);
        }
        LockSupport.parkNanos(timeNs);
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
