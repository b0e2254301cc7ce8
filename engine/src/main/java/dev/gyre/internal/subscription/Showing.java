package dev.gyre.internal.subscription;

import dev.gyre.InstanceState;
import dev.gyre.SampleState;
import dev.gyre.ViewState;
import dev.gyre.internal.history.Instance;
import dev.gyre.internal.pool.Slot;

/** The states of a change at the moment that it is shown. */
public final class Showing {
    public SampleState sampleState = SampleState.NOT_READ;
    public ViewState viewState = ViewState.NEW;
    public InstanceState instanceState = InstanceState.ALIVE;
    public long skipped;

    /** Of a change's instance. A change of state shows the state that it tells of, even if the instance has come back. */
    void describe(Slot change, Instance instance) {
        viewState = change.generation > instance.shownGeneration ? ViewState.NEW : ViewState.NOT_NEW;
        if (change.isSample()) {
            instanceState = instance.state;
        } else {
            instanceState = change.isDisposal() ? InstanceState.NOT_ALIVE_DISPOSED : InstanceState.NOT_ALIVE_NO_WRITERS;
        }
    }

    /** Of a sample that is taken as it is first shown. */
    void show(Slot sample, Instance instance) {
        describe(sample, instance);
        sampleState = SampleState.NOT_READ;
        skipped = instance.markShown(sample);
    }

    /** Of a sample that follows another of its living instance, with none skipped. */
    public void showNext() {
        if (viewState != ViewState.NOT_NEW
                || instanceState != InstanceState.ALIVE
                || sampleState != SampleState.NOT_READ) {
            viewState = ViewState.NOT_NEW;
            instanceState = InstanceState.ALIVE;
            sampleState = SampleState.NOT_READ;
        }
        skipped = 0;
    }

    public void copyFrom(Showing other) {
        sampleState = other.sampleState;
        viewState = other.viewState;
        instanceState = other.instanceState;
        skipped = other.skipped;
    }
}
