package dev.gyre.internal.ros2.testing;

import dev.gyre.internal.agent.ProtocolAgent;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Does on the calling thread what a process's threads would: the agents, the listeners, the delayed actions and the
 * callbacks. Each runs only when those before it have nothing to do, and time moves only when none has. So the engine's own
 * short waits, as when a publisher is made, run none of the application's code and take no time.
 */
final class EventLoop {
    private static final int MAX_ROUNDS_AT_ONE_TIME = 100_000;

    /** A wait with no time limit for something that never comes would otherwise hang the test. */
    private static final Duration MAX_WAITING = Duration.ofHours(1);

    final ManualClock clock = new ManualClock();
    final ManualDelays delays = new ManualDelays(clock);

    private final Queue<Runnable> listenerCalls = new ConcurrentLinkedQueue<>();
    private final ReentrantLock owner = new ReentrantLock();
    private final ManualExecutor executor;
    private List<ProtocolAgent> agents = List.of();
    private long waitedNs;

    EventLoop(ManualExecutor executor) {
        this.executor = executor;
    }

    void agents(List<ProtocolAgent> running) {
        agents = running;
    }

    void addListenerCall(Runnable call) {
        listenerCalls.add(call);
    }

    /** Runs for the test itself, which has given a limit. */
    boolean runUntil(BooleanSupplier condition, long limitNs) {
        return run(condition, limitNs, false);
    }

    /** Runs for one of Gyre's waits. */
    boolean await(BooleanSupplier condition, long timeoutNs) {
        return run(condition, timeoutNs, true);
    }

    private boolean run(BooleanSupplier condition, long timeoutNs, boolean isWait) {
        if (!owner.tryLock()) {
            throw new IllegalStateException("Another thread is running this TestRos: use it from one thread at a time");
        }
        try {
            long endNs = clock.after(timeoutNs);
            while (!runUntilIdle(condition)) {
                if (clock.nowNs() >= endNs || (isWait && Thread.currentThread().isInterrupted())) {
                    return false;
                }
                moveTo(Math.clamp(nextDueNs(), clock.nowNs() + 1, endNs), isWait);
            }
            return true;
        } finally {
            waitedNs = isWait ? waitedNs : 0;
            owner.unlock();
        }
    }

    /** Returns true, and early, when the condition holds. */
    private boolean runUntilIdle(BooleanSupplier condition) {
        for (int round = 0; !condition.getAsBoolean(); round++) {
            if (round == MAX_ROUNDS_AT_ONE_TIME) {
                throw new IllegalStateException("The nodes are still busy after " + round + " rounds with no time"
                        + " passing: look for callbacks that answer each other's messages for ever");
            }
            if (!runAgents() && !runListener() && !delays.runDue() && !executor.runDue()) {
                return condition.getAsBoolean();
            }
        }
        return true;
    }

    private void moveTo(long timeNs, boolean isWait) {
        waitedNs = isWait ? waitedNs + (timeNs - clock.nowNs()) : 0;
        if (waitedNs > MAX_WAITING.toNanos()) {
            waitedNs = 0;
            throw new IllegalStateException(
                    "The test has waited for an hour of its clock's time: give the wait a limit,"
                            + " or move the clock with advance");
        }
        clock.set(timeNs);
    }

    private boolean runAgents() {
        boolean hasRun = false;
        for (ProtocolAgent agent : agents) {
            if (clock.fromEngine(agent.prepareToSleep()) <= clock.nowNs()) {
                agent.doWork();
                hasRun = true;
            }
        }
        return hasRun;
    }

    private boolean runListener() {
        Runnable call = listenerCalls.poll();
        if (call != null) {
            call.run();
        }
        return call != null;
    }

    private long nextDueNs() {
        long dueNs = Math.min(delays.nextDueNs(), clock.after(executor.delayNs()));
        for (ProtocolAgent agent : agents) {
            dueNs = Math.min(dueNs, clock.fromEngine(agent.prepareToSleep()));
        }
        return dueNs;
    }
}
