package dev.gyre.interop.sharedmemory;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for conditions. The limit is only there to end a hang. */
final class Await {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Await() {}

    static void sleep(Duration time) {
        long endNs = System.nanoTime() + time.toNanos();
        for (long leftNs = time.toNanos(); leftNs > 0; leftNs = endNs - System.nanoTime()) {
            LockSupport.parkNanos(leftNs);
        }
    }
}
