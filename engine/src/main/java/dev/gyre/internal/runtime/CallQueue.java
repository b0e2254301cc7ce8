package dev.gyre.internal.runtime;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Calls from any thread to one. The calls are its links, so adding one neither allocates nor waits for another thread:
 * an array queue would have a real-time producer spin on a preempted one while it grows.
 */
public final class CallQueue {
    /** A call that may be added again once it has been polled. */
    public abstract static class Call implements Runnable {
        private @Nullable Call next;
    }

    /** The newest first. */
    private final AtomicReference<@Nullable Call> added = new AtomicReference<>();

    /** The consumer's, the oldest first. */
    private @Nullable Call due;

    /** Anything but a {@link Call} is wrapped in a new one. */
    public void add(Runnable runnable) {
        Call call = runnable instanceof Call reusable ? reusable : wrap(runnable);
        do {
            call.next = added.get();
        } while (!added.compareAndSet(call.next, call));
    }

    public @Nullable Runnable poll() {
        if (due == null) {
            takeAdded();
        }
        Call call = due;
        if (call != null) {
            due = call.next;
            call.next = null;
        }
        return call;
    }

    private void takeAdded() {
        Call call = added.getAndSet(null);
        while (call != null) {
            Call older = call.next;
            call.next = due;
            due = call;
            call = older;
        }
    }

    private static Call wrap(Runnable runnable) {
        return new Call() {
            @Override
            public void run() {
                runnable.run();
            }
        };
    }
}
