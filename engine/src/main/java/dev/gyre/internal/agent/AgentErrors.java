package dev.gyre.internal.agent;

import dev.gyre.Counter;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.Task;
import org.jspecify.annotations.Nullable;

/** Decides whether an agent carries on after an error, and logs the error as soon as the heap lets it. */
final class AgentErrors {
    /** An agent that gets nothing done for this long will not recover. */
    static final long MAX_FAILING_NS = 10_000_000_000L;

    private final Counters counters;
    private final String message;
    private @Nullable OutOfMemoryError unlogged;
    private long failingSinceNs = Task.NEVER;
    private long datagramsAtError;

    AgentErrors(String agentName, Counters counters) {
        this.counters = counters;
        this.message = "A cycle of " + agentName + " failed";
        HeapReserve.isHeld(); // No class can be loaded once the heap is full.
        Log.load();
    }

    void onCycleCompleted() {
        failingSinceNs = Task.NEVER;
        if (unlogged != null && HeapReserve.isHeld()) {
            Log.error(counters, message, unlogged);
            unlogged = null;
        }
    }

    /** Returns whether the agent can carry on. It cannot without a class, since the JVM never tries to load one again. */
    boolean isRecoverable(Throwable error, long nowNs) {
        if (error instanceof OutOfMemoryError shortage) {
            unlogged = shortage;
            return true;
        }
        Log.error(counters, message, error);
        // A peer whose every datagram fails must not end the participant.
        long datagrams = counters.get(Counter.DATAGRAMS_RECEIVED);
        failingSinceNs = datagrams == datagramsAtError ? Math.min(failingSinceNs, nowNs) : nowNs;
        datagramsAtError = datagrams;
        return !(error instanceof LinkageError) && nowNs - failingSinceNs < MAX_FAILING_NS;
    }
}
