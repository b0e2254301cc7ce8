package dev.gyre.internal.cli.common;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread that repeats a step, so that the thread that made it is free to report. */
public final class Worker implements AutoCloseable {
    private final Thread thread;
    private volatile boolean running = true;
    private volatile @Nullable Throwable failure;

    /** Starts the thread. If a step throws, the thread ends and unparks its maker. */
    public Worker(String name, Runnable step) {
        Thread maker = Thread.currentThread();
        thread = Thread.ofPlatform()
                .name(name)
                .daemon()
                .uncaughtExceptionHandler((_, thrown) -> {
                    failure = thrown;
                    running = false;
                    LockSupport.unpark(maker);
                })
                .start(() -> {
                    while (running) {
                        step.run();
                    }
                });
    }

    /** Sleeps until a time of the {@link EpochClock}. Returns false as soon as a step fails or a signal comes. */
    public boolean runsUntil(long deadlineNs) {
        while (running && !Shutdown.isRequested()) {
            long remainingNs = deadlineNs - EpochClock.nowNs();
            if (remainingNs <= 0) {
                return true;
            }
            LockSupport.parkNanos(remainingNs);
        }
        return false;
    }

    /** Waits for the step in hand to end, and throws what a step threw. */
    @Override
    public void close() {
        running = false;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        switch (failure) {
            case null -> {}
            case RuntimeException e -> throw e;
            case Throwable e -> throw new IllegalStateException(e);
        }
    }
}
