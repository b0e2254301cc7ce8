package dev.gyre.internal.status;

import dev.gyre.Watch;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.CallQueue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Calls the application when a signal is raised. It waits in the executor at most once, however often that is. */
final class Listener extends CallQueue.Call implements Watch {
    private final AtomicBoolean isQueued = new AtomicBoolean();
    private final Runnable onRaised = this::queue;
    private final Trigger trigger;
    private final Runnable call;
    private final Executor executor;
    private final Counters errors;
    private final Set<Listener> open;
    private volatile boolean isClosed;

    /** It keeps itself in the set of open listeners until it is closed. */
    Listener(Trigger trigger, Runnable call, Executor executor, Counters errors, Set<Listener> open) {
        this.trigger = trigger;
        this.call = call;
        this.executor = executor;
        this.errors = errors;
        this.open = open;
        open.add(this);
        trigger.signal().follow(onRaised);
        trigger.onWatched(true);
    }

    @Override
    public void close() {
        isClosed = true;
        trigger.signal().unfollow(onRaised);
        if (open.remove(this)) {
            trigger.onWatched(false);
        }
    }

    void queue() {
        if (!isQueued.get() && isQueued.compareAndSet(false, true)) {
            executor.execute(this);
        }
    }

    @Override
    public void run() {
        isQueued.set(false);
        try {
            if (!isClosed) {
                call.run();
            }
        } catch (RuntimeException | Error e) {
            Log.error(errors, "A status listener threw", e);
        }
    }
}
