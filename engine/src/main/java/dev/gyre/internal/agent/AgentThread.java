package dev.gyre.internal.agent;

import dev.gyre.GyreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Runs an agent on a daemon thread. While work comes fast it spins for a moment after each, and otherwise sleeps at once. */
final class AgentThread {
    static final long SPIN_FOR_EVER = Long.MAX_VALUE;

    private static final long MAX_SLEEP_NS = 10_000_000_000L;

    /** Spinning pays only if sleeps end this soon after work. */
    private static final long BUSY_NS = 100_000;

    /** So many such sleeps show a stream. Fewer may be a burst of matches, in which discovery needs the CPU. */
    private static final int BUSY_SLEEPS = 32;

    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final ProtocolAgent agent;
    private final @Nullable AgentStandby standby;
    private final long spinNs;
    private final Failure failure;
    private volatile boolean isRunning = true;

    private AgentThread(ProtocolAgent agent, @Nullable AgentStandby standby, long spinNs, Failure failure) {
        this.standby = standby;
        this.agent = agent;
        this.spinNs = spinNs;
        this.failure = failure;
    }

    /**
     * Starts the thread and waits until it is set up.
     *
     * @param standby lets waiters run the cycle while the thread sleeps
     * @param failure is told if the agent cannot carry on. It ends the other agent too, so that peers' leases run out.
     * @param scheduling runs first on the new thread
     * @throws GyreException if that fails
     */
    static AgentThread start(
            ProtocolAgent agent, @Nullable AgentStandby standby, long spinNs, Failure failure, Runnable scheduling) {
        var thread = new AgentThread(agent, standby, spinNs, failure);
        Thread.ofPlatform().name(agent.roleName()).daemon().start(() -> thread.run(scheduling));
        try {
            thread.started.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof GyreException cause ? cause : e;
        }
        return thread;
    }

    /** Has the thread end after its cycle. One that stands by needs {@link AgentStandby#stop()} too. */
    void requestStop() {
        isRunning = false;
        agent.wake();
    }

    /** Waits for the last cycle to end, even if the caller is interrupted: its memory is about to be freed. */
    void join() {
        stopped.join();
    }

    private void run(Runnable scheduling) {
        try {
            scheduling.run();
            started.complete(true);
            cycle();
        } catch (RuntimeException | Error e) {
            if (!started.completeExceptionally(e)) {
                failure.report(e, agent.counters());
            }
        } finally {
            if (standby != null) {
                standby.release();
            }
            stopped.complete(true);
        }
    }

    private void cycle() {
        long lastWorkNs = System.nanoTime();
        int shortSleeps = 0;
        while (isRunning && !failure.hasHappened()) {
            int work = agent.doWork();
            if (spinNs == SPIN_FOR_EVER) {
                Thread.onSpinWait();
            } else if (work > 0) {
                lastWorkNs = System.nanoTime();
            } else if (shortSleeps < BUSY_SLEEPS
                    || System.nanoTime() - lastWorkNs >= spinNs
                    || (standby != null && standby.isCycleWanted())) {
                sleep();
                boolean wasShort = System.nanoTime() - lastWorkNs < BUSY_NS;
                shortSleeps = wasShort ? Math.min(shortSleeps + 1, 2 * BUSY_SLEEPS) : shortSleeps / 2;
            }
        }
    }

    private void sleep() {
        Thread.interrupted(); // A stray interrupt would end every sleep at once.
        if (standby == null) {
            agent.sleep(MAX_SLEEP_NS);
        } else {
            standby.sleep(MAX_SLEEP_NS);
        }
    }
}
