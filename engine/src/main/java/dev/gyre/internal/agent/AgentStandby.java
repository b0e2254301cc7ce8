package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.transport.Standby;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * How the data agent's thread shares its cycle with a waiter. The thread sleeps without the guard, in the transport's
 * {@link Standby}. So a waiter takes the cycle and gives it back without waking the thread, and whatever arrives while
 * the waiter is away wakes the thread at once.
 */
final class AgentStandby {
    /**
     * Work that is due as a waiter leaves, such as an ACKNACK, is left this long. The waiter's reply goes first, and it
     * is usually back in time to do that work itself.
     */
    private static final long GRACE_NS = 400_000;

    /** A waiter that has the cycle will see what woke the thread, or leave. Unparking the thread would delay that waiter. */
    private static final long FIRST_RETRY_NS = 50_000;

    /** For a waiter that has been woken, and gets no CPU. */
    private static final long MAX_RETRY_NS = 800_000;

    final Guard guard = new Guard();

    /** Raised when the thread lets go of the guard, and by a failure. */
    private final Signal released = new Signal();

    private final BooleanSupplier isReleased;
    private final ProtocolAgent agent;
    private final Standby standby;
    private final Failure failure;
    private boolean threadHoldsGuard = guard.tryAcquire();

    /** Set before the thread tries for the guard, so a waiter that finds the guard taken can sleep until this is cleared. */
    private volatile boolean isThreadAwake = true;

    private volatile boolean isStopped;

    AgentStandby(ProtocolAgent agent, Standby standby, Failure failure) {
        this.agent = agent;
        this.standby = standby;
        this.failure = failure;
        this.isReleased = () -> !isThreadAwake || failure.hasHappened();
        failure.signal().follow(released::raise);
    }

    /** For the thread: whether a waiter is waiting for the cycle. */
    boolean isCycleWanted() {
        return released.isAwaited();
    }

    /** For the thread: sleeps until there may be work. It returns with the guard, unless it is stopped or has failed. */
    void sleep(long maxNs) {
        assert threadHoldsGuard;
        if (agent.waitsForHeap()) {
            agent.sleep(maxNs);
            return;
        }
        agent.handOver(standby, 0);
        release();
        standby.await();
        for (long retryNs = FIRST_RETRY_NS; !isStopped && !failure.hasHappened() && !tryTakeBack(); ) {
            LockSupport.parkNanos(this, retryNs);
            long startNs = System.nanoTime();
            standby.await();
            boolean isSameWork = System.nanoTime() - startNs < FIRST_RETRY_NS;
            retryNs = isSameWork ? Math.min(2 * retryNs, MAX_RETRY_NS) : FIRST_RETRY_NS;
        }
    }

    /** For the thread, as it sleeps or ends. */
    void release() {
        if (threadHoldsGuard) {
            threadHoldsGuard = false;
            guard.release();
        }
        isThreadAwake = false;
        released.raise();
    }

    /** For a waiter that has found the guard taken: sleeps once. */
    void awaitRelease(Waiting waiting, Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        waiting.sleep(awaited, condition, released, isReleased, timeoutNs);
    }

    /** For a waiter that is about to release the guard. */
    void handBack() {
        agent.handOver(standby, GRACE_NS);
    }

    /** Ends the thread's sleep for good. The caller has the guard, so no waiter can take the wake-up. */
    void stop() {
        isStopped = true;
        standby.handOver(0);
    }

    private boolean tryTakeBack() {
        isThreadAwake = true;
        threadHoldsGuard = guard.tryAcquire();
        if (threadHoldsGuard) {
            agent.takeBack(standby);
        } else {
            release();
        }
        return threadHoldsGuard;
    }
}
