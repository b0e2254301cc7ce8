package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Signal;
import java.util.function.BooleanSupplier;

/** The loop of a wait: it ends with its condition, its time, an interrupt or the participant's failure. */
final class Waiting {
    /** What a thread does between two looks at its condition. It may return early. */
    interface Step {
        void take(Signal signal, BooleanSupplier condition, long timeoutNs);
    }

    private final Failure failure;
    private final Step park = this::park;

    Waiting(Failure failure) {
        this.failure = failure;
    }

    boolean await(Signal signal, BooleanSupplier condition, long timeoutNs) {
        return await(signal, condition, timeoutNs, park);
    }

    boolean await(Signal signal, BooleanSupplier condition, long timeoutNs, Step step) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean()) {
            failure.check();
            long remainingNs = timeoutNs - (System.nanoTime() - startNs);
            if (remainingNs <= 0 || Thread.currentThread().isInterrupted()) {
                return false;
            }
            step.take(signal, condition, remainingNs);
        }
        return true;
    }

    void park(Signal signal, BooleanSupplier condition, long timeoutNs) {
        int failurePlace = failure.signal().enter();
        try {
            if (!failure.hasHappened()) {
                signal.park(condition, timeoutNs);
            }
        } finally {
            failure.signal().leave(failurePlace);
        }
    }
}
