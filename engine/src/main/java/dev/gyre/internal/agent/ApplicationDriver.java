package dev.gyre.internal.agent;

import dev.gyre.internal.linux.Scheduling;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Signal;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the application's threads run the data agent, one at a time, both when they poll and while they wait. Of those
 * that wait, one is the <em>runner</em>: it runs the cycles and sleeps on the sockets, and the others park. While a
 * pinned thread polls or waits, the others leave the cycles to it.
 */
@SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
final class ApplicationDriver {
    /** A thread that polls does not say when it stops, so a waiter that stands back for it looks again after this. */
    private static final long POLLER_CHECK_NS = 5_000_000;

    private final Guard guard = new Guard();
    private final AtomicReference<@Nullable Thread> runner = new AtomicReference<>();
    private final Signal runnerLeft = new Signal();
    private final AtomicInteger virtualWaiters = new AtomicInteger();
    private final Signal virtualWaitersChanged = new Signal();
    private final Waiting.Step runOrPark = this::runOrPark;
    private final ProtocolAgent agent;
    private final Pinning pinning;
    private final Failure failure;
    private final Waiting waiting;
    private final Runnable wake;
    private final InterruptWaker interrupts;
    private boolean hasStandIn;
    private volatile boolean isStopped;

    /** Set by the pinned thread, and cleared by a waiter that stands back for it. */
    private volatile boolean isPinnedThreadActive;

    ApplicationDriver(ProtocolAgent agent, Pinning pinning, Failure failure) {
        this.pinning = pinning;
        this.agent = agent;
        this.failure = failure;
        this.waiting = new Waiting(failure);
        this.wake = agent::wake;
        this.interrupts = new InterruptWaker(wake);
        failure.signal().follow(wake);
    }

    int poll() {
        failure.check();
        pinning.onPoll();
        claimIfPinned();
        if (isStopped || !guard.tryAcquire()) {
            return 0;
        }
        try {
            return agent.doWork();
        } catch (RuntimeException | Error e) {
            fail(e);
            return 0;
        } finally {
            guard.release();
        }
    }

    boolean await(Signal signal, BooleanSupplier condition, long timeoutNs) {
        if (Thread.currentThread().isVirtual()) {
            return awaitOnVirtualThread(signal, condition, timeoutNs);
        }
        try {
            return waiting.await(signal, condition, timeoutNs, runOrPark);
        } finally {
            stopRunning();
        }
    }

    /** Takes the guard for good. */
    void stop() {
        isStopped = true;
        virtualWaitersChanged.raise();
        agent.wake();
        guard.acquire();
    }

    private void runOrPark(Signal signal, BooleanSupplier condition, long timeoutNs) {
        claimIfPinned();
        if (isStopped) {
            waiting.park(signal, condition, timeoutNs);
        } else if (isPinnedThreadActive && !pinning.isOwner()) {
            isPinnedThreadActive = false;
            stopRunning();
            waiting.park(signal, condition, Math.min(timeoutNs, POLLER_CHECK_NS));
        } else if (runner.get() != Thread.currentThread() && !runner.compareAndSet(null, Thread.currentThread())) {
            parkBesideRunner(signal, condition, timeoutNs);
        } else if (guard.tryAcquire()) {
            runCycle(signal, condition, timeoutNs);
        } else {
            waiting.park(signal, condition, Math.min(timeoutNs, POLLER_CHECK_NS));
        }
    }

    private void claimIfPinned() {
        if (!isPinnedThreadActive && pinning.isOwner()) {
            isPinnedThreadActive = true;
            Thread other = runner.get();
            if (other != null && other != Thread.currentThread()) {
                agent.wake();
            }
        }
    }

    private void stopRunning() {
        if (runner.get() == Thread.currentThread()) {
            runner.set(null);
            runnerLeft.raise();
        }
    }

    private void parkBesideRunner(Signal signal, BooleanSupplier condition, long timeoutNs) {
        int place = runnerLeft.enter();
        try {
            if (runner.get() != null) {
                waiting.park(signal, condition, timeoutNs);
            }
        } finally {
            runnerLeft.leave(place);
        }
    }

    /** Runs a cycle, sleeps if that found nothing to do, and releases the guard. */
    private void runCycle(Signal signal, BooleanSupplier condition, long timeoutNs) {
        try {
            if (agent.doWork() == 0) {
                sleep(signal, condition, timeoutNs);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        } finally {
            guard.release();
        }
    }

    private void sleep(Signal signal, BooleanSupplier condition, long timeoutNs) {
        signal.attachDoorbell(wake);
        interrupts.arm();
        try {
            if (!condition.getAsBoolean() && !isStopped && !failure.hasHappened()) {
                agent.sleep(timeoutNs);
            }
        } finally {
            interrupts.disarm();
            signal.detachDoorbell();
        }
    }

    /** Sleeping on the sockets would keep a carrier from every other virtual thread, so a platform thread does it. */
    private boolean awaitOnVirtualThread(Signal signal, BooleanSupplier condition, long timeoutNs) {
        if (timeoutNs <= 0 || condition.getAsBoolean()) {
            return waiting.await(signal, condition, 0);
        }
        startStandIn();
        if (virtualWaiters.getAndIncrement() == 0) {
            virtualWaitersChanged.raise();
        }
        try {
            return waiting.await(signal, condition, timeoutNs);
        } finally {
            if (virtualWaiters.decrementAndGet() == 0) {
                virtualWaitersChanged.raise();
            }
        }
    }

    private synchronized void startStandIn() {
        if (!hasStandIn) {
            Thread.ofPlatform().name(agent.roleName()).daemon().start(this::standIn);
            hasStandIn = true;
        }
    }

    private void standIn() {
        BooleanSupplier isNeeded = () -> isStopped || virtualWaiters.get() > 0;
        BooleanSupplier isNotNeeded = () -> isStopped || virtualWaiters.get() == 0;
        try {
            Scheduling.ordinary();
            while (!isStopped) {
                Thread.interrupted(); // A stray interrupt would end every wait at once.
                waiting.await(virtualWaitersChanged, isNeeded, Long.MAX_VALUE);
                await(virtualWaitersChanged, isNotNeeded, Long.MAX_VALUE);
            }
        } catch (RuntimeException | Error e) {
            failure.report(e, agent.counters());
        }
    }

    private void fail(Throwable error) {
        failure.report(error, agent.counters());
        failure.check();
    }
}
