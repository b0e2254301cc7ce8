package dev.gyre.internal.transport;

/** Lets a thread that sleeps on a transport's sockets be woken through one futex too. It is for the thread that polls. */
public interface FutexWatch {
    /** Has the caller's next {@link Transport#await} end if the futex is woken, or does not hold its sleeping value. */
    void arm();
}
