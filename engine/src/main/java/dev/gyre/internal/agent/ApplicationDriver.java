package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.VarHandles;
import dev.gyre.internal.runtime.Wakeups;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the application's threads run the data agent, one at a time, both when they poll and while they wait. Of those
 * that wait, one is the <em>runner</em>: it runs the cycles and sleeps on the sockets, and the others sleep apart.
 *
 * <p>If the agent has a thread of its own, that thread runs the cycles whenever there is no runner, and only a wait
 * for datagrams makes a runner. If it has none, every wait does, but leaves the cycles to a pinned thread.
 */
@SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
final class ApplicationDriver implements Waiting.Step, Signal.Sleeper {
    private static final VarHandle RUNNER = VarHandles.field(MethodHandles.lookup(), "runner", Thread.class);

    /** A thread that polls does not say when it stops, so a waiter that stands back for it looks again after this. */
    private static final long POLLER_CHECK_NS = 5_000_000;

    private static final long MAX_CYCLE_INTERVAL_NS = 500_000;

    /** Whoever holds it runs the cycles. */
    private final Guard guard;

    /** Raised when another waiter has to become the runner, and by a failure. */
    private final Signal runnerNeeded = new Signal();

    private final BooleanSupplier isRunnerNeeded;
    private final InterruptWaker interrupts = new InterruptWaker(this::wake);
    private final ProtocolAgent agent;
    private final @Nullable AgentStandby ownThread;
    private final @Nullable RunnerFutex futex;
    private final Pinning pinning;
    private final Failure failure;
    private final Waiting waiting;
    private volatile @Nullable Thread runner;
    private volatile boolean isStopped;
    private volatile long cycleDueNs = System.nanoTime();

    /** Set by the pinned thread, and cleared by a waiter that stands back for it. */
    private volatile boolean isPinnedThreadActive;

    /** The runner has delivered to another waiter, which would gain more from being the runner. */
    private volatile boolean hasServedAnother;

    // The runner's own.
    private boolean holdsGuard;
    private boolean maySleep;

    ApplicationDriver(
            ProtocolAgent agent,
            @Nullable AgentStandby ownThread,
            @Nullable RunnerFutex futex,
            Pinning pinning,
            Waiting waiting,
            Failure failure) {
        this.futex = futex;
        this.agent = agent;
        this.ownThread = ownThread;
        this.guard = ownThread == null ? new Guard() : ownThread.guard;
        this.pinning = pinning;
        this.waiting = waiting;
        this.failure = failure;
        this.isRunnerNeeded = () -> runner == null || failure.hasHappened();
        failure.signal().follow(this::wake);
        failure.signal().follow(runnerNeeded::raise);
    }

    int poll() {
        assert ownThread == null;
        failure.check();
        pinning.onPoll();
        claimIfPinned();
        return tryCycle();
    }

    /** Before each wait, if the agent has no thread: a loop whose waits all end at once would never run a cycle. */
    void runIfDue() {
        assert ownThread == null;
        long nowNs = System.nanoTime();
        if (nowNs - cycleDueNs >= 0 && (!isPinnedThreadActive || pinning.isOwner()) && !failure.hasHappened()) {
            cycleDueNs = tryCycle() > 0 ? nowNs : nowNs + MAX_CYCLE_INTERVAL_NS;
        }
    }

    boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        assert !Thread.currentThread().isVirtual() : "a sleep on the sockets would keep the carrier";
        try {
            return waiting.await(awaited, condition, timeoutNs, this);
        } finally {
            stopRunning();
        }
    }

    /** Takes the guard for good. */
    void stop() {
        isStopped = true;
        agent.wake();
        guard.acquire();
    }

    @Override
    public void take(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        if (isStopped || (ownThread != null && !awaited.needsDatagrams())) {
            stopRunning();
            waiting.sleep(awaited, condition, timeoutNs);
        } else if (ownThread == null) {
            runWithoutThread(awaited, condition, timeoutNs);
        } else {
            runBeforeThread(ownThread, awaited, condition, timeoutNs);
        }
    }

    /** Ends the runner's sleep on the sockets. */
    @Override
    public void wake() {
        agent.wake();
    }

    private int tryCycle() {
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

    private void runWithoutThread(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        claimIfPinned();
        if (isPinnedThreadActive && !pinning.isOwner()) {
            isPinnedThreadActive = false;
            stopRunning();
            waiting.sleep(awaited, condition, Math.min(timeoutNs, POLLER_CHECK_NS));
        } else if (!becomeRunner()) {
            waiting.sleep(awaited, condition, runnerNeeded, isRunnerNeeded, timeoutNs);
        } else if (holdGuard()) {
            runCycle(awaited, condition, timeoutNs);
        } else {
            waiting.sleep(awaited, condition, Math.min(timeoutNs, POLLER_CHECK_NS));
        }
    }

    /** A runner that leaves wakes no other waiter, since the agent's thread serves them. */
    private void runBeforeThread(AgentStandby thread, Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        if (!becomeRunner()) {
            waiting.sleep(awaited, condition, timeoutNs);
            if (condition.getAsBoolean()) {
                hasServedAnother = true;
            }
        } else if (hasServedAnother) {
            stopRunning();
            waiting.sleep(awaited, condition, timeoutNs);
        } else if (holdGuard()) {
            runCycle(awaited, condition, timeoutNs);
        } else {
            thread.awaitRelease(waiting, awaited, condition, timeoutNs);
        }
    }

    private void claimIfPinned() {
        if (!isPinnedThreadActive && pinning.isOwner()) {
            isPinnedThreadActive = true;
            Thread other = runner;
            if (other != null && other != Thread.currentThread()) {
                agent.wake();
            }
        }
    }

    private boolean becomeRunner() {
        if (runner == Thread.currentThread()) {
            return true;
        }
        boolean isRunner = RUNNER.compareAndSet(this, null, Thread.currentThread());
        if (isRunner && hasServedAnother) {
            hasServedAnother = false;
        }
        return isRunner;
    }

    private boolean holdGuard() {
        if (!holdsGuard && guard.tryAcquire()) {
            holdsGuard = true;
            // The agent's thread has watched the sockets until now, so a first cycle would most likely find nothing.
            maySleep = ownThread != null;
        }
        return holdsGuard;
    }

    private void stopRunning() {
        if (runner != Thread.currentThread()) {
            return;
        }
        try {
            if (holdsGuard && ownThread != null) {
                ownThread.handBack();
            }
        } finally {
            if (holdsGuard) {
                guard.release();
            }
            holdsGuard = false;
            runner = null;
            if (ownThread == null) {
                runnerNeeded.raise();
            }
        }
    }

    /**
     * A cycle follows each sleep, since what ended the sleep has woken no other thread. But a sample in a ring needs none,
     * and the agent's thread takes over whatever else has come.
     */
    private void runCycle(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        assert holdsGuard && runner == Thread.currentThread();
        try {
            if (maySleep) {
                sleepOnSockets(awaited, condition, timeoutNs);
                if (futex != null && futex.takeWakeup() && ownThread != null && condition.getAsBoolean()) {
                    maySleep = false;
                    return;
                }
            }
            maySleep = agent.doWork() == 0;
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private void sleepOnSockets(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        Signal signal = awaited.signal();
        int place = signal.enter(this);
        interrupts.arm();
        try {
            Waiting.ask(
                    awaited, futex != null && agent.core().shm().hasRings() ? futex.prepare(awaited) : Wakeups.AGENT);
            if (!condition.getAsBoolean() && !isStopped && !failure.hasHappened()) {
                agent.sleep(timeoutNs);
            }
        } finally {
            interrupts.disarm();
            signal.leave(place);
        }
    }

    private void fail(Throwable error) {
        failure.report(error, agent.counters());
        failure.check();
    }
}
