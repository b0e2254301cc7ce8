package dev.gyre.internal.subscription;

import dev.gyre.InstanceState;
import dev.gyre.SampleState;
import dev.gyre.ViewState;

/** The states of a change at the moment that it is shown. */
public final class Showing {
    public SampleState sampleState = SampleState.NOT_READ;
    public ViewState viewState = ViewState.NEW;
    public InstanceState instanceState = InstanceState.ALIVE;
    public long skipped;

    public void copyFrom(Showing other) {
        sampleState = other.sampleState;
        viewState = other.viewState;
        instanceState = other.instanceState;
        skipped = other.skipped;
    }
}
