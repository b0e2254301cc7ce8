package dev.gyre.internal.ros2.entities;

import dev.gyre.internal.linux.Scheduling;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs delayed actions on a thread of its own, since the JDK's shared ones can be busy with the application's work, or
 * inherit the core and the priority of a pinned executor that never lets them run.
 */
public final class DelayThread implements Delays {
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("gyre-ros").daemon().factory(), new ThreadPoolExecutor.DiscardPolicy());

    public DelayThread() {
        thread.setRemoveOnCancelPolicy(true);
        thread.execute(Scheduling::ordinary);
    }

    @Override
    public Runnable after(Duration delay, Runnable action) {
        Future<?> scheduled = thread.schedule(action, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
        return () -> scheduled.cancel(false);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
