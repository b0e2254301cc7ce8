package dev.gyre;

/** A listener's registration. */
public interface Watch extends AutoCloseable {
    /** Stops calling the listener, though a call that has begun runs to its end. */
    @Override
    void close();
}
