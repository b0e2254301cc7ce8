package dev.gyre.internal.status;

import dev.gyre.Status;
import dev.gyre.internal.runtime.Signal;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** One status. An agent changes it without allocating or blocking, and its value is made for whoever asks. */
final class StatusCell implements Trigger {
    private final Signal signal = new Signal();
    private final AtomicBoolean isChanged = new AtomicBoolean();
    private final Supplier<? extends Status> value;
    private volatile boolean hasEverChanged;

    StatusCell(Supplier<? extends Status> value) {
        this.value = value;
    }

    @Override
    public boolean isTriggered() {
        return isChanged.get();
    }

    @Override
    public Signal signal() {
        return signal;
    }

    void onChanged() {
        hasEverChanged = true;
        isChanged.set(true);
        signal.raise();
    }

    boolean hasEverChanged() {
        return hasEverChanged;
    }

    Status peek() {
        return value.get();
    }

    /** The flag is lowered first, so a change that the value misses raises it again. */
    Status read() {
        isChanged.set(false);
        return value.get();
    }
}
