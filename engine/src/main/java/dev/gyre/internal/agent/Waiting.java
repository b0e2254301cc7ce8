package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.file.WakeupFile;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a wait: it ends with its condition, its time, an interrupt or the participant's failure. A thread that
 * waits for shared memory sleeps on a futex, which the writer wakes. Any other parks until a signal is raised.
 */
final class Waiting {
    /** What a thread does between two looks at its condition. It may return early. */
    interface Step {
        void take(Awaitable awaited, BooleanSupplier condition, long timeoutNs);
    }

    private final Failure failure;
    private final BooleanSupplier hasFailed;
    private final @Nullable WakeupFile file;
    private final FutexSleeper[] sleepers;
    private final Step sleep = this::sleep;

    Waiting(Failure failure, @Nullable WakeupFile file) {
        this.failure = failure;
        this.hasFailed = failure::hasHappened;
        this.file = file;
        this.sleepers = file == null
                ? new FutexSleeper[0]
                : IntStream.range(0, Integer.numberOfTrailingZeros(Wakeups.RUNNER))
                        .mapToObj(i -> new FutexSleeper(file, 1 << i))
                        .toArray(FutexSleeper[]::new);
    }

    /** Asks the writers in shared memory for a wake-up. Either they see the request, or the next look sees their sample. */
    static void ask(Awaitable awaited, int requests) {
        awaited.askToWake(requests);
        VarHandle.fullFence();
    }

    boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        return await(awaited, condition, timeoutNs, sleep);
    }

    boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs, Step step) {
        long startNs = 0;
        for (boolean isFirst = true; !condition.getAsBoolean(); isFirst = false) {
            failure.check();
            long nowNs = System.nanoTime();
            startNs = isFirst ? nowNs : startNs;
            long remainingNs = timeoutNs - (nowNs - startNs);
            if (remainingNs <= 0 || Thread.currentThread().isInterrupted()) {
                return false;
            }
            step.take(awaited, condition, remainingNs);
        }
        return true;
    }

    /** Sleeps once, unless the condition holds. */
    void sleep(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        sleep(awaited, condition, failure.signal(), hasFailed, timeoutNs);
    }

    /** Sleeps once, unless either of two conditions holds. The other one must include the participant's failure. */
    void sleep(
            Awaitable awaited,
            BooleanSupplier condition,
            Signal other,
            BooleanSupplier otherCondition,
            long timeoutNs) {
        FutexSleeper sleeper = claimSleeper(awaited);
        Signal signal = awaited.signal();
        int place = sleeper == null ? signal.enter() : signal.enter(sleeper);
        int otherPlace = sleeper == null ? other.enter() : other.enter(sleeper);
        try {
            if (sleeper != null) {
                sleeper.prepare(timeoutNs);
            }
            ask(awaited, sleeper == null ? Wakeups.AGENT : sleeper.request);
            if (condition.getAsBoolean() || otherCondition.getAsBoolean()) {
                return;
            }
            if (sleeper == null) {
                LockSupport.parkNanos(signal, timeoutNs);
            } else {
                sleeper.sleep();
            }
        } catch (InternalError fault) {
            // This is how the JVM reports a store to a mapped file that someone has shortened.
            if (file == null || !file.restore()) {
                throw fault;
            }
        } finally {
            other.leave(otherPlace);
            signal.leave(place);
            if (sleeper != null) {
                sleeper.release();
            }
        }
    }

    /** A virtual thread gets none, since it would keep its carrier. */
    private @Nullable FutexSleeper claimSleeper(Awaitable awaited) {
        if (file != null
                && awaited.isWokenThrough(file)
                && !Thread.currentThread().isVirtual()
                && !file.isClosed()) {
            for (FutexSleeper sleeper : sleepers) {
                if (sleeper.tryClaim()) {
                    return sleeper;
                }
            }
        }
        return null;
    }
}
