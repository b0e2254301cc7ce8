package dev.gyre.internal.ros2.entities;

import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.runtime.Clock;
import java.time.Duration;

/** One delayed action, which runs at the earliest of the times that have been asked for since it last ran. */
public final class Alarm {
    private static final long NEVER = Long.MAX_VALUE;

    private final Delays delays;
    private final Clock clock;
    private final Runnable action;
    private Runnable cancel = () -> {};
    private long dueNs = NEVER;

    public Alarm(NodeParts node, Runnable action) {
        this.delays = node.delays();
        this.clock = ParticipantClock.of(node.endpoints().participant());
        this.action = action;
    }

    public synchronized void within(Duration delay) {
        long wantedNs = clock.nowNs() + delay.toNanos();
        if (wantedNs < dueNs) {
            Runnable cancelLater = cancel;
            cancel = delays.after(delay, this::ring);
            dueNs = wantedNs;
            cancelLater.run();
        }
    }

    private void ring() {
        synchronized (this) {
            dueNs = NEVER;
        }
        action.run();
    }
}
