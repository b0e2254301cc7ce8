package dev.gyre.internal.status;

import dev.gyre.Status;
import dev.gyre.internal.runtime.Signal;

/** One status that is waited for or watched. An endpoint has none for the others. */
final class StatusCell implements Trigger {
    final StatusKind kind;

    private final Signal signal = new Signal();
    private final Statuses statuses;

    StatusCell(Statuses statuses, StatusKind kind) {
        this.statuses = statuses;
        this.kind = kind;
    }

    @Override
    public boolean isTriggered() {
        return statuses.has(kind.changedBit());
    }

    @Override
    public Signal signal() {
        return signal;
    }

    boolean hasEverChanged() {
        return statuses.has(kind.everChangedBit());
    }

    Status peek() {
        return statuses.valueOf(kind);
    }
}
