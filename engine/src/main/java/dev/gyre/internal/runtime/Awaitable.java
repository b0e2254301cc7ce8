package dev.gyre.internal.runtime;

/** Something that a thread can sleep for. Samples in shared memory raise no signal, so their writers must be asked. */
public interface Awaitable {
    /** Raised when a thread of this process has changed it. */
    Signal signal();

    /** Whether what it waits for can come by datagram. The signal is raised when that changes. */
    default boolean needsDatagrams() {
        return false;
    }

    /** The wake-ups of the participant whose rings it looks into. A wait set may hold several participants' conditions. */
    default Wakeups wakeups() {
        return Wakeups.NONE;
    }

    /** Whether a thread that sleeps on one of a participant's futexes can be woken for it with no agent's help. */
    default boolean isWokenThrough(Wakeups own) {
        return own.equals(wakeups()) && !needsDatagrams();
    }

    /**
     * Asks the writers in other participants to wake the caller at their next sample, once. The caller must then fence,
     * and look once more before it sleeps. It asks again before each sleep.
     *
     * @param requests {@link Wakeups#AGENT}, or some of the bits of {@link Wakeups#THREADS}
     */
    default void askToWake(int requests) {}
}
