package dev.gyre.internal.transport;

/** Lets a spinning thread leave out the polls of a {@link Transport} that would find nothing. */
public interface Readiness {
    /**
     * Whether a datagram may have come since this was last asked. It makes no system call while none has. After a true,
     * poll until nothing is left. Only the thread that may poll may ask.
     */
    boolean mayHaveNews();
}
