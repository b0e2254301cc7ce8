package dev.gyre.internal.participant;

import dev.gyre.Condition;
import dev.gyre.WaitSet;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.status.Trigger;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Conditions whose signals all raise one. */
final class LocalWaitSet implements WaitSet, Awaitable {
    private final Signal signal = new Signal();
    private final Runnable raise = signal::raise;
    private final BooleanSupplier isOver = this::isOver;
    private final LocalParticipant participant;
    private volatile Trigger[] triggers = {};
    private volatile boolean isClosed;

    LocalWaitSet(LocalParticipant participant) {
        this.participant = participant;
        participant.closing().follow(raise);
    }

    @Override
    public synchronized void attach(Condition condition) {
        if (!(condition instanceof Trigger trigger)) {
            throw new IllegalArgumentException("Only a condition that Gyre made can be waited for");
        }
        if (isClosed) {
            throw new IllegalStateException("The wait set is closed");
        }
        if (!List.of(triggers).contains(trigger)) {
            trigger.signal().follow(raise);
            triggers = Stream.concat(Stream.of(triggers), Stream.of(trigger)).toArray(Trigger[]::new);
            signal.raise();
        }
    }

    @Override
    public synchronized void detach(Condition condition) {
        if (condition instanceof Trigger trigger && List.of(triggers).contains(trigger)) {
            triggers =
                    Stream.of(triggers).filter(other -> !other.equals(trigger)).toArray(Trigger[]::new);
            trigger.signal().unfollow(raise);
        }
    }

    @Override
    public boolean awaitNanos(long timeoutNs) {
        return participant.host().await(this, isOver, Math.max(0, timeoutNs)) && !isClosed();
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        List.of(triggers).forEach(this::detach);
        participant.closing().unfollow(raise);
        signal.raise();
    }

    @Override
    public Signal signal() {
        return signal;
    }

    @Override
    public boolean needsDatagrams() {
        for (Trigger trigger : triggers) {
            if (trigger.needsDatagrams()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isWokenThrough(Wakeups own) {
        for (Trigger trigger : triggers) {
            if (trigger.isWokenThrough(own)) {
                return true;
            }
        }
        return false;
    }

    /** A condition that this participant's futexes cannot serve is left to its agent, which raises its signal. */
    @Override
    public void askToWake(int requests) {
        Wakeups own = participant.host().wakeups();
        for (Trigger trigger : triggers) {
            trigger.askToWake(trigger.isWokenThrough(own) ? requests : Wakeups.AGENT);
        }
    }

    private boolean isClosed() {
        return isClosed || participant.isClosed();
    }

    private boolean isOver() {
        for (Trigger trigger : triggers) {
            if (trigger.isTriggered()) {
                return true;
            }
        }
        return isClosed();
    }
}
