package dev.gyre.internal.doctor;

import dev.gyre.Participant;
import dev.gyre.WaitSet;
import dev.gyre.internal.runtime.Clock;
import java.util.function.BooleanSupplier;

/** A wait with a limit, during which the duty cycle runs even if that is the caller's job. */
final class TimedWait implements AutoCloseable {
    static final long GLANCE_NS = 100_000_000;

    final WaitSet waitSet;
    final long limitNs;

    private final Clock clock;
    private final BooleanSupplier isCancelled;
    private final long startNs;
    private boolean isCutShort;

    TimedWait(Participant participant, Clock clock, long limitNs, BooleanSupplier isCancelled) {
        this.waitSet = participant.waitSet();
        this.clock = clock;
        this.limitNs = limitNs;
        this.isCancelled = isCancelled;
        this.startNs = clock.nowNs();
    }

    long elapsedNs() {
        return clock.nowNs() - startNs;
    }

    /** Waits a moment, or less if a condition of the wait set holds. False once there is to be no more waiting. */
    boolean await() {
        long untilNs = Math.min(elapsedNs() + GLANCE_NS, limitNs);
        if (elapsedNs() >= untilNs || isCutShort()) {
            return false;
        }
        // Only an interrupt or a close ends a wait early with nothing to show.
        isCutShort = !waitSet.awaitNanos(untilNs - elapsedNs()) && elapsedNs() < untilNs;
        return !isCutShort;
    }

    /** Whether the wait was given up, so that what has not happened during it proves nothing. */
    boolean isCutShort() {
        return isCutShort || isCancelled.getAsBoolean();
    }

    @Override
    public void close() {
        waitSet.close();
    }
}
