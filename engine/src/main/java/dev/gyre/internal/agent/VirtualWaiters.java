package dev.gyre.internal.agent;

import dev.gyre.internal.linux.Scheduling;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Signal;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * The waits of virtual threads, when the data agent has no thread. A sleep on the sockets would keep a carrier from
 * every other virtual thread, so they park, and a platform thread runs the cycles for as long as any of them waits.
 */
final class VirtualWaiters {
    private final AtomicInteger count = new AtomicInteger();
    private final Signal changed = new Signal();
    private final ProtocolAgent agent;
    private final ApplicationDriver driver;
    private final Waiting waiting;
    private final Failure failure;
    private boolean hasThread;
    private volatile boolean isStopped;

    VirtualWaiters(ProtocolAgent agent, ApplicationDriver driver, Waiting waiting, Failure failure) {
        this.agent = agent;
        this.driver = driver;
        this.waiting = waiting;
        this.failure = failure;
    }

    boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        if (timeoutNs <= 0 || condition.getAsBoolean()) {
            return waiting.await(awaited, condition, 0);
        }
        startThread();
        if (count.getAndIncrement() == 0) {
            changed.raise();
        }
        try {
            return waiting.await(awaited, condition, timeoutNs);
        } finally {
            if (count.decrementAndGet() == 0) {
                changed.raise();
            }
        }
    }

    void stop() {
        isStopped = true;
        changed.raise();
    }

    private synchronized void startThread() {
        if (!hasThread) {
            Thread.ofPlatform().name(agent.roleName()).daemon().start(this::run);
            hasThread = true;
        }
    }

    private void run() {
        BooleanSupplier isNeeded = () -> isStopped || count.get() > 0;
        BooleanSupplier isNotNeeded = () -> isStopped || count.get() == 0;
        try {
            Scheduling.ordinary();
            while (!isStopped) {
                Thread.interrupted(); // A stray interrupt would end every wait at once.
                waiting.await(changed, isNeeded, Long.MAX_VALUE);
                driver.await(changed, isNotNeeded, Long.MAX_VALUE);
            }
        } catch (RuntimeException | Error e) {
            failure.report(e, agent.counters());
        }
    }
}
