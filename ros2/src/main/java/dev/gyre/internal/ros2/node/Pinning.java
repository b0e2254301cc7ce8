package dev.gyre.internal.ros2.node;

import dev.gyre.DutyCycle;
import dev.gyre.Participant;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Decides which executors run an application's duty cycle, and so which thread gets its CPU and its priority. */
final class Pinning {
    private enum State {
        UNDECIDED,
        /** The only executor has run, and its thread is pinned. */
        IMPLIED,
        /** The program has chosen an executor, which alone polls. */
        CHOSEN,
        /** The chosen executor has run and has closed, so the others poll, unpinned. */
        RELEASED
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.UNDECIDED);
    private final Participant participant;
    private final boolean isApplications;
    private final boolean pinsAThread;
    private volatile @Nullable Thread pinned;

    Pinning(Participant participant, DutyCycle dutyCycle) {
        this.participant = participant;
        this.isApplications = dutyCycle.mode() == DutyCycle.Mode.APPLICATION;
        this.pinsAThread = isApplications
                && (dutyCycle.cpu().isPresent() || dutyCycle.realTimePriority().isPresent());
    }

    /** Refuses an executor that would race another for the CPU. */
    void checkAnotherExecutor() {
        if (pinsAThread && (state.get() == State.UNDECIDED || state.get() == State.IMPLIED)) {
            throw new IllegalStateException(
                    "The duty cycle pins one thread, and this executor would add another: make the"
                            + " one whose thread is to be pinned first, with Ros.pinnedExecutor");
        }
    }

    void choose() {
        if (!isApplications) {
            throw new IllegalStateException(
                    "An executor is pinned only with DutyCycle.application(): set that in RosOptions.participant");
        }
        if (pinsAThread
                && !state.compareAndSet(State.UNDECIDED, State.CHOSEN)
                && !state.compareAndSet(State.RELEASED, State.CHOSEN)) {
            throw new IllegalStateException(
                    state.get() == State.IMPLIED
                            ? "Another executor has run, and its thread is pinned: make the pinned executor first"
                            : "There is a pinned executor already: make the others with Ros.executor");
        }
    }

    void onChosenClosed() {
        if (pinned != null) {
            state.compareAndSet(State.CHOSEN, State.RELEASED);
        }
    }

    /** Runs the duty cycle for an executor, if that is its job, and returns the work done. */
    int poll(boolean isChosen) {
        if (!pinsAThread) {
            return isApplications ? participant.poll() : 0;
        }
        if (isChosen && !Thread.currentThread().equals(pinned)) {
            participant.adoptDutyCycle();
            pinned = Thread.currentThread();
        }
        if (state.get() == State.UNDECIDED) {
            state.compareAndSet(State.UNDECIDED, State.IMPLIED);
        }
        return isChosen || state.get() != State.CHOSEN ? participant.poll() : 0;
    }
}
