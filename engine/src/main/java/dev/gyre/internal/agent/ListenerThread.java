package dev.gyre.internal.agent;

import dev.gyre.internal.linux.Scheduling;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.CallQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;

/** Runs listeners one at a time. Handing it a {@link CallQueue.Call} neither blocks nor makes garbage. */
final class ListenerThread implements Executor {
    private final CallQueue calls = new CallQueue();
    private final Thread thread =
            Thread.ofPlatform().name("gyre-listeners").daemon().unstarted(this::run);
    private final Counters errors;
    private volatile boolean isStopped;

    ListenerThread(Counters errors) {
        this.errors = errors;
    }

    void start() {
        thread.start();
    }

    @Override
    public void execute(Runnable call) {
        calls.add(call);
        LockSupport.unpark(thread);
    }

    /** It does not wait, since a listener may be the caller, or stuck. */
    void stop() {
        isStopped = true;
        LockSupport.unpark(thread);
    }

    private void run() {
        Scheduling.ordinary();
        while (!isStopped) {
            try {
                runNext();
            } catch (RuntimeException | Error e) {
                Log.error(errors, "A listener failed", e);
            }
        }
    }

    /** While the heap is short the calls wait, since each would fail and its news be lost. */
    private void runNext() {
        Thread.interrupted(); // A listener's interrupt would make every park return at once.
        if (!HeapReserve.isHeld()) {
            LockSupport.parkNanos(this, HeapReserve.RETRY_NS);
            return;
        }
        Runnable call = calls.poll();
        if (call == null) {
            LockSupport.park(this);
        } else {
            call.run();
        }
    }
}
