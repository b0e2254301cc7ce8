package dev.gyre.internal.subscription;

import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.status.Trigger;

/** A reader's DATA_AVAILABLE: true while its cache or one of its rings has something that has not been shown. */
public final class DataTrigger implements Trigger {
    private final ReaderCache cache;
    private final Taker taker;
    private final Intake intake;

    public DataTrigger(ReaderCache cache, Taker taker) {
        this.cache = cache;
        this.taker = taker;
        this.intake = cache.presenter.intake;
    }

    @Override
    public boolean isTriggered() {
        return taker.hasUnshown();
    }

    @Override
    public Signal signal() {
        return cache.signal();
    }

    @Override
    public boolean needsDatagrams() {
        return intake.isClaimed();
    }

    @Override
    public Wakeups wakeups() {
        return intake.wakeups();
    }

    @Override
    public void askToWake(int requests) {
        intake.askToWake(requests);
    }

    @Override
    public void onWatched(boolean isWatched) {
        intake.onListener(isWatched);
    }
}
