package dev.gyre.internal.agent;

import dev.gyre.GyreException;
import dev.gyre.internal.metrics.Log;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;

/** Runs an agent on a daemon thread. After work it spins for a while, in case more follows, and then sleeps. */
final class AgentThread {
    static final long SPIN_FOR_EVER = Long.MAX_VALUE;

    private static final long MAX_SLEEP_NS = 10_000_000_000L;
    private static final long PAUSE_AFTER_ERROR_NS = 1_000_000;

    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final ProtocolAgent agent;
    private final long spinNs;
    private volatile boolean isRunning = true;

    private AgentThread(ProtocolAgent agent, long spinNs) {
        this.agent = agent;
        this.spinNs = spinNs;
    }

    /**
     * Starts the thread and waits until it is set up.
     *
     * @param scheduling runs first on the new thread
     * @throws GyreException if that fails
     */
    static AgentThread start(ProtocolAgent agent, long spinNs, Runnable scheduling) {
        var thread = new AgentThread(agent, spinNs);
        Thread.ofPlatform().name(agent.roleName()).daemon().start(() -> thread.run(scheduling));
        try {
            thread.started.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof GyreException cause ? cause : e;
        }
        return thread;
    }

    /** Waits for the last cycle to end, even if the caller is interrupted: its memory is about to be freed. */
    void stop() {
        isRunning = false;
        agent.wake();
        stopped.join();
    }

    private void run(Runnable scheduling) {
        try {
            scheduling.run();
            started.complete(true);
            cycle();
        } catch (RuntimeException | Error e) {
            started.completeExceptionally(e);
        } finally {
            stopped.complete(true);
        }
    }

    private void cycle() {
        long lastWorkNs = System.nanoTime();
        while (isRunning) {
            int work = agent.doWork();
            if (spinNs == SPIN_FOR_EVER) {
                Thread.onSpinWait();
            } else if (work > 0) {
                lastWorkNs = System.nanoTime();
            } else if (System.nanoTime() - lastWorkNs >= spinNs) {
                sleep();
            }
        }
    }

    private void sleep() {
        try {
            Thread.interrupted(); // A stray interrupt would end every sleep at once.
            agent.sleep(MAX_SLEEP_NS);
        } catch (RuntimeException e) {
            Log.error(agent.counters(), agent.roleName() + " could not sleep", e);
            LockSupport.parkNanos(PAUSE_AFTER_ERROR_NS);
        }
    }
}
