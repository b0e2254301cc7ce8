package dev.gyre.internal.participant;

import dev.gyre.internal.cdr.SegmentInUseException;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Parking;

/** Releases a slot that the application has closed while a channel was still using its memory. */
final class LateRelease {
    private static final long FIRST_RETRY_NS = 1_000_000;
    private static final long MAX_RETRY_NS = 100_000_000;

    private LateRelease() {}

    /** The JDK does not tell when a segment is free, so a thread tries until it is. That may outlast the participant. */
    static void whenFree(Slot slot, SegmentInUseException use) {
        Thread.ofVirtual().name("gyre-late-release").start(() -> {
            for (long retryNs = FIRST_RETRY_NS; !use.tryClose(); retryNs = Math.min(2 * retryNs, MAX_RETRY_NS)) {
                Parking.uninterruptibly(retryNs);
            }
            slot.release();
        });
    }
}
