package dev.gyre.internal.agent;

import dev.gyre.GyreException;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.Signal;
import org.jspecify.annotations.Nullable;

/** Whether one of a participant's agents has stopped for good. From then on the participant can only be closed. */
public final class Failure {
    private final Signal signal = new Signal();
    private volatile @Nullable Throwable cause;

    public boolean hasHappened() {
        return cause != null;
    }

    /** Throws {@link GyreException} if it has happened. */
    public void check() {
        Throwable error = cause;
        if (error != null) {
            throw new GyreException("The participant has failed, so close it and open another: " + error, error);
        }
    }

    /** Raised when it happens. */
    Signal signal() {
        return signal;
    }

    void report(Throwable error, Counters counters) {
        if (cause == null) {
            cause = error;
            signal.raise();
            Log.error(counters, "A participant has failed, and sends and receives nothing more", error);
        }
    }
}
