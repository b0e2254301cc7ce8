package dev.gyre.internal.cli.shapes;

import dev.gyre.internal.cli.common.Shutdown;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/** A main loop, which ends after its iterations or on a signal. */
record Loop(long iterations, Duration pause) {
    /** Pauses after each step, and never catches up: a burst would change what a lifespan or a depth leaves. */
    void run(LongConsumer step) {
        for (long iteration = 0; iteration < iterations && !Shutdown.isRequested(); iteration++) {
            step.accept(iteration);
            sleep();
        }
    }

    private void sleep() {
        long remainingNs = pause.toNanos();
        long endNs = System.nanoTime() + remainingNs;
        while (remainingNs > 0 && !Shutdown.isRequested()) {
            LockSupport.parkNanos(remainingNs);
            remainingNs = endNs - System.nanoTime();
        }
    }
}
