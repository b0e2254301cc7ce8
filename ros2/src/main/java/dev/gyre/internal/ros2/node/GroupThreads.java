package dev.gyre.internal.ros2.node;

import dev.gyre.Participant;
import dev.gyre.internal.ros2.entities.Callbacks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.agrona.LangUtil;

/**
 * One spin of a multi-threaded executor. Each group has a thread of its own, so a sample wakes the very thread that handles
 * it, and no group waits for a pool that others have used up. The spinning thread only starts and ends those threads.
 */
final class GroupThreads {
    /** A callback that calls {@code System.exit} never ends, and the spinning thread must still get to its clean-up. */
    private static final Duration EXIT_LOOK_INTERVAL = Duration.ofMillis(50);

    private final Map<Callbacks, CallbackLoop> loops = new ConcurrentHashMap<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final AtomicBoolean hasChanged = new AtomicBoolean(true);
    private final ThreadFactory factory =
            Thread.ofPlatform().name("gyre-executor-", 1).factory();
    private final Thread spinner = Thread.currentThread();
    private final SpinningExecutor executor;
    private final Participant participant;
    private final long maxSleepNs;
    private volatile boolean isStopped;

    GroupThreads(SpinningExecutor executor, Participant participant, long maxSleepNs) {
        this.executor = executor;
        this.participant = participant;
        this.maxSleepNs = maxSleepNs;
    }

    /** Returns when the spin is over and every callback has ended, or throws what the first of them threw. */
    void run() {
        try {
            while (!isStopped && executor.isRunning()) {
                if (hasChanged.getAndSet(false)) {
                    review();
                } else {
                    LockSupport.park(this);
                }
            }
        } finally {
            stop();
            awaitThreads();
        }
        if (!failures.isEmpty()) {
            Throwable first = failures.getFirst();
            failures.stream().filter(other -> !other.equals(first)).forEach(first::addSuppressed);
            LangUtil.rethrowUnchecked(first);
        }
    }

    void onChanged() {
        loops.values().forEach(CallbackLoop::markStale);
        hasChanged.set(true);
        LockSupport.unpark(spinner);
    }

    /** No further callback starts. It does not wait, so a callback may call it. */
    void stop() {
        isStopped = true;
        loops.values().forEach(CallbackLoop::close);
        LockSupport.unpark(spinner);
    }

    private void review() {
        threads.removeIf(thread -> !thread.isAlive());
        for (Callbacks group : List.copyOf(loops.keySet())) {
            if (group.isClosed()) {
                Objects.requireNonNull(loops.remove(group)).close();
            }
        }
        for (Callbacks group : executor.groups().toList()) {
            if (!loops.containsKey(group)) {
                start(group);
            }
        }
    }

    private void start(Callbacks group) {
        var loop = new CallbackLoop(participant, () -> Stream.of(group), executor::runDutyCycle);
        loops.put(group, loop);
        if (!group.isReentrant()) {
            start(() -> spin(group, loop));
            return;
        }
        var workers = new WorkerPool(group.maxAtOnce(), failure -> onWorkerFailed(group, failure));
        start(() -> {
            group.dispatchWith(workers);
            try {
                spin(group, loop);
            } finally {
                group.dispatchWith(null);
                workers.stop();
            }
        });
        workers.loops().forEach(this::start);
    }

    private void start(Runnable work) {
        Thread thread = factory.newThread(work);
        thread.setUncaughtExceptionHandler((_, failure) -> onFailed(failure));
        thread.start();
        threads.add(thread);
    }

    private void spin(Callbacks group, CallbackLoop loop) {
        try {
            while (!group.isClosed() && !loop.isClosed()) {
                if (Thread.currentThread().isInterrupted()) {
                    stop(); // As on any executor, a callback that interrupts its thread ends the spin.
                } else if (loop.turn(maxSleepNs) == 0) {
                    Thread.onSpinWait();
                }
            }
            if (!group.isClosed() && !isStopped) {
                executor.close(); // The participant has been closed underneath.
            }
        } finally {
            loop.close();
        }
    }

    /** A callback may meet an endpoint that was closed along with its node, which is no failure. */
    private void onWorkerFailed(Callbacks group, Throwable failure) {
        if (!(failure instanceof IllegalStateException && (group.isClosed() || executor.isClosed()))) {
            onFailed(failure);
        }
    }

    private void onFailed(Throwable failure) {
        failures.add(failure);
        stop();
    }

    /** An interrupt is passed on, so that it ends a callback's wait as it would on the spinning thread. */
    private void awaitThreads() {
        boolean isInterrupted = false;
        for (Thread thread : threads) {
            for (boolean isOver = false; !isOver; ) {
                try {
                    isOver = thread.join(EXIT_LOOK_INTERVAL) || ExitHook.hasCalledExit(thread);
                } catch (InterruptedException e) {
                    isInterrupted = true;
                    threads.forEach(Thread::interrupt);
                }
            }
        }
        if (isInterrupted) {
            spinner.interrupt();
        }
    }
}
