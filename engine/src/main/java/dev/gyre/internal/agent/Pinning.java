package dev.gyre.internal.agent;

import dev.gyre.DutyCycle;
import dev.gyre.GyreException;
import dev.gyre.internal.linux.Scheduling;
import org.jspecify.annotations.Nullable;

/** Gives a duty cycle's CPU and priority to one thread, and refuses to guess between two. */
@SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
final class Pinning {
    private final DutyCycle dutyCycle;
    private volatile @Nullable Thread owner;

    /** The owner, while only its polling has made it so. */
    private volatile @Nullable Thread onlyPoller;

    private volatile boolean isSettled;

    Pinning(DutyCycle dutyCycle) {
        this.dutyCycle = dutyCycle;
        this.isSettled = !isAsked();
    }

    /** The calling thread is the one that the user means. Others may poll too. */
    synchronized void adopt() {
        if (isAsked()) {
            take();
            isSettled = true;
        }
    }

    /** Unless the user has chosen, the one thread that polls is meant. */
    void onPoll() {
        if (!isSettled && onlyPoller != Thread.currentThread()) {
            imply();
        }
    }

    /** Whether the calling thread has the CPU or the priority. */
    boolean isOwner() {
        return owner == Thread.currentThread();
    }

    private synchronized void imply() {
        if (!isSettled) {
            take();
            onlyPoller = Thread.currentThread();
        }
    }

    /** Whether the duty cycle names a CPU or a priority. */
    boolean isAsked() {
        return dutyCycle.cpu().isPresent() || dutyCycle.realTimePriority().isPresent();
    }

    private void take() {
        Thread current = Thread.currentThread();
        if (current.isVirtual()) {
            throw new IllegalStateException("A virtual thread cannot have a CPU or a priority, which would go to its"
                    + " carrier: call adoptDutyCycle() on a platform thread first");
        }
        if (owner != null && owner != current && owner.isAlive()) {
            throw new IllegalStateException(("The duty cycle's CPU and priority can go to one thread, and \"%s\" has"
                            + " them, not \"%s\": call adoptDutyCycle() on the thread that is meant, before any polls")
                    .formatted(owner.getName(), current.getName()));
        }
        try {
            dutyCycle.cpu().ifPresent(Scheduling::pinTo);
            dutyCycle.realTimePriority().ifPresent(Scheduling::realTime);
        } catch (IllegalStateException e) {
            throw new GyreException(String.valueOf(e.getMessage()), e);
        }
        owner = current;
    }
}
