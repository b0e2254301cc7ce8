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
        ViewState view = change.generation > instance.shownGeneration ? ViewState.NEW : ViewState.NOT_NEW;
        if (change.isSample()) {
            set(view, instance.state);
        } else {
            set(view, change.isDisposal() ? InstanceState.NOT_ALIVE_DISPOSED : InstanceState.NOT_ALIVE_NO_WRITERS);
        }
    }

    /** Of a sample that is taken as it is first shown. */
    void show(Slot sample, Instance instance) {
        describe(sample, instance);
        setNotRead();
        skipped = instance.markShown(sample);
    }

    /** Of a sample that follows another of its living instance, with none skipped. */
    public void showNext() {
        set(ViewState.NOT_NEW, InstanceState.ALIVE);
        setNotRead();
        skipped = 0;
    }

    public void copyFrom(Showing other) {
        sampleState = other.sampleState;
        viewState = other.viewState;
        instanceState = other.instanceState;
        skipped = other.skipped;
    }

    /** The states seldom change, and comparing is cheaper than a store with its write barrier. */
    private void set(ViewState view, InstanceState instance) {
        if (viewState != view || instanceState != instance) {
            viewState = view;
            instanceState = instance;
        }
    }

    private void setNotRead() {
        if (sampleState != SampleState.NOT_READ) {
            sampleState = SampleState.NOT_READ;
        }
    }
}
