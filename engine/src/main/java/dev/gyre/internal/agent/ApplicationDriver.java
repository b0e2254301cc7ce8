package dev.gyre.internal.agent;

import dev.gyre.internal.protocol.Guard;
import dev.gyre.internal.protocol.Signal;
import java.util.function.BooleanSupplier;

/** Lets the application's threads run the data agent, one at a time, both when they poll and while they wait. */
final class ApplicationDriver {
    /** Other threads can make a condition true without a doorbell, or stop driving, so a wait looks this often. */
    private static final long MAX_SLEEP_NS = 5_000_000;

    private final Guard guard = new Guard();
    private final ProtocolAgent agent;
    private final Runnable scheduling;
    private boolean isScheduled;
    private volatile boolean isStopped;

    /** The scheduling runs on the first thread that polls. */
    ApplicationDriver(ProtocolAgent agent, Runnable scheduling) {
        this.agent = agent;
        this.scheduling = scheduling;
    }

    int poll() {
        if (isStopped || !guard.tryAcquire()) {
            return 0;
        }
        try {
            if (!isScheduled) {
                isScheduled = true;
                scheduling.run();
            }
            return agent.doWork();
        } finally {
            guard.release();
        }
    }

    /** One step of a wait: a cycle, and a sleep if that found nothing to do. */
    void driveOrPark(Signal signal, BooleanSupplier condition, long timeoutNs) {
        long sleepNs = Math.min(timeoutNs, MAX_SLEEP_NS);
        if (isStopped || !guard.tryAcquire()) {
            signal.park(condition, sleepNs);
            return;
        }
        try {
            if (agent.doWork() == 0 && !condition.getAsBoolean()) {
                agent.sleep(sleepNs);
            }
        } finally {
            guard.release();
        }
    }

    /** Takes the guard for good. */
    void stop() {
        isStopped = true;
        agent.wake();
        guard.acquire();
    }
}
