package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.file.WakeupFile;
import dev.gyre.internal.transport.FutexWatch;
import dev.gyre.internal.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * Lets writers in shared memory wake the runner, which sleeps on the sockets, with a futex. Otherwise they send it a
 * datagram, which takes longer. It belongs to whoever runs the agent's cycles.
 */
final class RunnerFutex {
    /** A change of thread costs system calls, so threads that take turns are better off with datagrams. */
    private static final int SLEEPS_TO_TAKE_OVER = 8;

    private final Transport transport;
    private final WakeupFile file;
    private @Nullable FutexWatch watch;
    private boolean hasTriedToOpen;
    private @Nullable Thread sleeper;
    private int sleeps;
    private boolean isArmed;

    RunnerFutex(Transport transport, WakeupFile file) {
        this.transport = transport;
        this.file = file;
    }

    /** Before a sleep on the sockets: returns the request by which the writers are to end it. */
    int prepare(Awaitable awaited) {
        FutexWatch usable = awaited.isWokenThrough(file) && isSteady() ? watch() : null;
        isArmed = false;
        if (usable == null) {
            return Wakeups.AGENT;
        }
        try {
            file.prepareToSleep(Wakeups.RUNNER, 0);
            usable.arm();
        } catch (InternalError fault) {
            restoreOrThrow(fault);
            return Wakeups.AGENT;
        }
        isArmed = true;
        return Wakeups.RUNNER;
    }

    /** After that sleep: whether a writer has woken the futex. */
    boolean takeWakeup() {
        try {
            return isArmed && file.isWoken(Wakeups.RUNNER);
        } catch (InternalError fault) {
            restoreOrThrow(fault);
            return false;
        } finally {
            isArmed = false;
        }
    }

    @SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
    private boolean isSteady() {
        if (sleeper != Thread.currentThread()) {
            sleeper = Thread.currentThread();
            sleeps = 0;
        }
        sleeps = Math.min(sleeps + 1, SLEEPS_TO_TAKE_OVER);
        return sleeps == SLEEPS_TO_TAKE_OVER;
    }

    private @Nullable FutexWatch watch() {
        if (!hasTriedToOpen && HeapReserve.isHeld()) {
            hasTriedToOpen = true;
            try {
                watch = transport
                        .openFutexWatch(file.futex(Wakeups.RUNNER), WakeupFile.ASLEEP)
                        .orElse(null);
            } catch (OutOfMemoryError _) {
                // Datagrams go on waking the runner.
            }
        }
        return watch;
    }

    /** This is how the JVM reports an access to a mapped file that someone has shortened. */
    private void restoreOrThrow(InternalError fault) {
        if (!file.restore()) {
            throw fault;
        }
    }
}
