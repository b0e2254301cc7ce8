package dev.gyre.internal.ros2.entities;

import dev.gyre.internal.linux.Scheduling;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs retries and time-outs. It has a thread of its own, since the JDK's shared ones can be busy with the application's
 * work, or inherit the core and the priority of a pinned executor that never lets them run.
 */
public final class Delays {
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("gyre-ros").daemon().factory(), new ThreadPoolExecutor.DiscardPolicy());

    public Delays() {
        thread.setRemoveOnCancelPolicy(true);
        thread.execute(Scheduling::ordinary);
    }

    public void after(Duration delay, Runnable action) {
        var _ = schedule(delay, action);
    }

    public void unlessDone(CompletableFuture<?> future, Duration delay, Runnable action) {
        Future<?> scheduled = schedule(delay, action);
        var _ = future.whenComplete((_, _) -> scheduled.cancel(false));
    }

    public void close() {
        thread.shutdownNow();
    }

    private Future<?> schedule(Duration delay, Runnable action) {
        return thread.schedule(action, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
    }
}
