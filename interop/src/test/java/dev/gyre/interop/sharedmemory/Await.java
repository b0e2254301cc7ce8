package dev.gyre.interop.sharedmemory;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for conditions. The limit is only there to end a hang. */
final class Await {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Duration RETRY_INTERVAL = Duration.ofMillis(20);

    private Await() {}

    /** Repeats assertions until they hold, and otherwise throws their last failure. */
    static void eventually(Runnable assertions) {
        long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() - deadlineNs > 0) {
                    throw notYet;
                }
                sleep(RETRY_INTERVAL);
            }
        }
    }

    static void sleep(Duration time) {
        long endNs = System.nanoTime() + time.toNanos();
        for (long leftNs = time.toNanos(); leftNs > 0; leftNs = endNs - System.nanoTime()) {
            LockSupport.parkNanos(leftNs);
        }
    }
}
