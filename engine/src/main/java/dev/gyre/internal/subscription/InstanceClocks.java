package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.InstanceState;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.internal.policy.Timers;
import dev.gyre.internal.policy.Timers.Timer;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.status.Statuses;
import java.util.List;
import java.util.Objects;

/** A reader's two policies that time each instance: the deadline, and the time-based filter. */
final class InstanceClocks extends Task {
    private static final int MAX_TIMERS_PER_RUN = 256;

    private final Timers<TrackedInstance> deadlines = new Timers<>();
    private final Timers<TrackedInstance> releases = new Timers<>();
    private final Intake intake;
    private final ReaderCache cache;
    private final Statuses statuses;
    private final boolean isReliable;
    private long separationNs;
    private boolean isClosed;

    InstanceClocks(Intake intake, ReaderCache cache, Statuses statuses, Qos qos) {
        this.intake = intake;
        this.cache = cache;
        this.statuses = statuses;
        this.isReliable = qos.reliability() == Reliability.RELIABLE;
        takePeriods(qos);
    }

    boolean areOff() {
        return !deadlines.isFinite() && separationNs == 0;
    }

    /** A deadline that was infinite starts now. */
    void change(Qos qos, List<TrackedInstance> instances) {
        if (isClosed) {
            return;
        }
        takePeriods(qos);
        for (TrackedInstance instance : instances) {
            deadlines.adapt(instance.deadline, instance.state == InstanceState.ALIVE, intake.nowNs());
        }
        intake.scheduler().runBy(this, intake.nowNs());
    }

    /**
     * Adds a sample to the cache, unless it comes too soon after the last. A reliable reader must end with the last
     * value, so it holds the newest such sample back, and adds it if no other comes for a whole separation.
     */
    void add(TrackedInstance instance, Slot sample) {
        long nowNs = intake.nowNs();
        if (deadlines.isFinite()) {
            start(deadlines, instance.deadline);
        }
        dropHeldBack(instance);
        if (separationNs == 0) {
            cache.add(sample);
        } else if (nowNs >= after(instance.passedNs, separationNs)) {
            pass(instance, sample);
        } else if (isReliable) {
            instance.heldBack = sample;
            start(releases, instance.release);
        } else {
            filter(sample);
        }
    }

    /** A newer sample has come. Returns whether one was held back. */
    boolean dropHeldBack(TrackedInstance instance) {
        boolean wasHeld = instance.heldBack != null;
        if (wasHeld) {
            filter(takeHeldBack(instance));
        }
        return wasHeld;
    }

    /** The instance is no longer alive. Its last sample goes before the news of that. */
    void stop(TrackedInstance instance) {
        deadlines.stop(instance.deadline);
        if (instance.heldBack != null) {
            pass(instance, takeHeldBack(instance));
        }
    }

    void close(List<TrackedInstance> instances) {
        isClosed = true;
        instances.forEach(this::stop);
        intake.scheduler().cancel(this);
    }

    @Override
    protected long run(long nowNs) {
        for (int i = 0; i < MAX_TIMERS_PER_RUN; i++) {
            Timer<TrackedInstance> late = deadlines.due(nowNs);
            Timer<TrackedInstance> quiet = releases.due(nowNs);
            if (late != null) {
                TrackedInstance instance = late.subject();
                instance.owner = null; // An owner that is late loses the instance to whoever writes it next.
                statuses.onDeadlineMissed(instance.handle(instance.key), deadlines.lap(late, nowNs));
            } else if (quiet != null) {
                pass(quiet.subject(), takeHeldBack(quiet.subject()));
            } else {
                break;
            }
        }
        return Math.min(deadlines.nextDueNs(), releases.nextDueNs());
    }

    private void takePeriods(Qos qos) {
        deadlines.period(qos.deadline());
        releases.period(qos.minimumSeparation());
        separationNs = qos.minimumSeparation().toNanos();
    }

    private void start(Timers<TrackedInstance> timers, Timer<TrackedInstance> timer) {
        timers.restart(timer, intake.nowNs());
        intake.scheduler().runBy(this, timers.nextDueNs());
    }

    private Slot takeHeldBack(TrackedInstance instance) {
        Slot sample = Objects.requireNonNull(instance.heldBack);
        instance.heldBack = null;
        releases.stop(instance.release);
        return sample;
    }

    private void pass(TrackedInstance instance, Slot sample) {
        instance.passedNs = intake.nowNs();
        cache.add(sample);
    }

    private void filter(Slot sample) {
        cache.counters.add(Counter.SAMPLES_FILTERED, 1);
        cache.limits.withdraw(sample);
    }
}
