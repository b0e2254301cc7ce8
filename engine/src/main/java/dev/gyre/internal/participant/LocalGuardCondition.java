package dev.gyre.internal.participant;

import dev.gyre.GuardCondition;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.status.Trigger;

/** A flag and its signal. */
final class LocalGuardCondition implements GuardCondition, Trigger {
    private final Signal signal = new Signal();
    private volatile boolean isTriggered;

    @Override
    public void set(boolean isTriggered) {
        this.isTriggered = isTriggered;
        signal.raise();
    }

    @Override
    public boolean isTriggered() {
        return isTriggered;
    }

    @Override
    public Signal signal() {
        return signal;
    }
}
