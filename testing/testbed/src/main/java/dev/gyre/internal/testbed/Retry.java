package dev.gyre.internal.testbed;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for assertions to come true. */
public final class Retry {
    /** It is only there to end a hang. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final long FIRST_INTERVAL_NS = 2_000_000;
    private static final long MAX_INTERVAL_NS = 20_000_000;

    private Retry() {}

    /** Repeats assertions until they hold, and otherwise throws their last failure. */
    public static void eventually(Runnable assertions) {
        long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
        for (long intervalNs = FIRST_INTERVAL_NS; ; intervalNs = Math.min(2 * intervalNs, MAX_INTERVAL_NS)) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() - deadlineNs > 0) {
                    throw notYet;
                }
                LockSupport.parkNanos(intervalNs);
            }
        }
    }
}
