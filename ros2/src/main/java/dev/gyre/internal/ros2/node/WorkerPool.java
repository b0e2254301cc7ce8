package dev.gyre.internal.ros2.node;

import dev.gyre.internal.ros2.entities.Dispatcher;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a reentrant group. One thread dispatches to them. It has no queue, so what cannot be handled yet waits in
 * its reader, under the reader's QoS. The JDK's pools would make garbage for each task.
 */
final class WorkerPool implements Dispatcher {
    private final Worker[] workers;
    private final Consumer<Throwable> onFailure;
    private volatile @Nullable Thread dispatcher;
    private volatile boolean isStopped;

    WorkerPool(int size, Consumer<Throwable> onFailure) {
        this.workers = Stream.generate(Worker::new).limit(size).toArray(Worker[]::new);
        this.onFailure = onFailure;
    }

    /** Each needs a thread. */
    List<Runnable> loops() {
        return List.of(workers);
    }

    /** It returns only when a worker is free again, so that the next sample is taken as late as it can be. */
    @Override
    @SuppressWarnings("unchecked") // The action is only ever given this argument.
    public <A> void dispatch(Consumer<A> action, A argument) {
        dispatcher = Thread.currentThread();
        Worker worker = awaitFree();
        worker.argument = argument;
        worker.action = (Consumer<Object>) action;
        LockSupport.unpark(worker.thread);
        awaitFree();
    }

    /** For the dispatching thread. The workers end when they have done what they were given. */
    void stop() {
        isStopped = true;
        for (Worker worker : workers) {
            LockSupport.unpark(worker.thread);
        }
    }

    private Worker awaitFree() {
        boolean wasInterrupted = false;
        while (true) {
            for (Worker worker : workers) {
                if (worker.action == null) {
                    if (wasInterrupted) {
                        Thread.currentThread().interrupt();
                    }
                    return worker;
                }
            }
            wasInterrupted |= Thread.interrupted();
            LockSupport.park(this);
        }
    }

    private final class Worker implements Runnable {
        volatile @Nullable Thread thread;

        /** Null while the worker is free. Storing it publishes the argument. */
        volatile @Nullable Consumer<Object> action;

        @Nullable
        Object argument;

        @Override
        public void run() {
            thread = Thread.currentThread();
            while (!isStopped || action != null) {
                Consumer<Object> given = action;
                if (given == null) {
                    var _ = Thread.interrupted(); // It was meant for a callback, and would keep this thread from
                    // parking.
                    LockSupport.park(this);
                } else {
                    run(given);
                }
            }
        }

        private void run(Consumer<Object> given) {
            try {
                given.accept(Objects.requireNonNull(argument));
            } catch (Throwable failure) {
                onFailure.accept(failure);
            } finally {
                argument = null;
                action = null;
                LockSupport.unpark(dispatcher);
            }
        }
    }
}
