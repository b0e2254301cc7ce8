package dev.gyre.internal.ros2.node;

import dev.gyre.Condition;
import dev.gyre.GuardCondition;
import dev.gyre.Participant;
import dev.gyre.WaitSet;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.ros2.entities.Callback;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.internal.runtime.Clock;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One thread's duty cycle over the callbacks of some groups. It uses a wait set only once it has had to sleep, which a busy
 * spin never has. Other threads may only mark it stale, wake it and close it.
 */
public final class CallbackLoop {
    private record Job(Callbacks group, Callback callback) {
        /** A node may be closed at any time, and that must not end the spin for the others. */
        int run(long nowNs) {
            try {
                return group.isClosed() ? 0 : callback.run(nowNs);
            } catch (IllegalStateException e) {
                if (group.isClosed()) {
                    return 0;
                }
                throw e;
            }
        }
    }

    private final AtomicBoolean isWoken = new AtomicBoolean();
    private final Set<Condition> attached = new HashSet<>();
    private final Clock clock;
    private final Supplier<Stream<Callbacks>> groups;
    private final IntSupplier dutyCycle;
    private final WaitSet waitSet;

    /** Triggered when the groups have other callbacks than those here. */
    private final GuardCondition isStale;

    private Job[] jobs = {};
    private boolean isAttached;
    private volatile boolean isClosed;

    /** @param dutyCycle does the engine's work, if that is this thread's job, and returns how much */
    public CallbackLoop(Participant participant, Supplier<Stream<Callbacks>> groups, IntSupplier dutyCycle) {
        this.clock = ParticipantClock.of(participant);
        this.groups = groups;
        this.dutyCycle = dutyCycle;
        this.waitSet = participant.waitSet();
        this.isStale = participant.guardCondition();
        waitSet.attach(isStale);
        markStale();
    }

    /** Runs what is due. If nothing is, it sleeps for at most the timeout, and looks again. Returns the work done. */
    public int turn(long timeoutNs) {
        try {
            int work = runDue();
            if (work > 0 || timeoutNs <= 0) {
                return work;
            }
            if (!isWoken.get()) {
                sleep(timeoutNs);
            }
            isWoken.set(false);
            return runDue();
        } catch (IllegalStateException e) {
            if (isClosed) {
                return 0; // A callback has met an endpoint that was closed along with this.
            }
            throw e;
        }
    }

    /** How long it can wait, if no condition is triggered meanwhile. */
    public long delayNs() {
        return delayNs(clock.nowNs());
    }

    public void markStale() {
        isStale.set(true);
    }

    public void close() {
        isClosed = true;
        waitSet.close();
    }

    /** Ends the present sleep, or else the next. */
    void wake() {
        isWoken.set(true);
        markStale();
    }

    /** It also closes when its participant does. */
    boolean isClosed() {
        return isClosed;
    }

    private int runDue() {
        int work = dutyCycle.getAsInt();
        if (isStale.isTriggered()) {
            isStale.set(false);
            jobs = groups.get()
                    .flatMap(group -> group.open().map(callback -> new Job(group, callback)))
                    .toArray(Job[]::new);
            isAttached = false;
        }
        long nowNs = clock.nowNs();
        for (int i = 0; i < jobs.length && !isClosed; i++) {
            work += jobs[i].run(nowNs);
            if (jobs[i].callback.isClosed()) {
                markStale();
            }
        }
        return work;
    }

    private long delayNs(long nowNs) {
        long delayNs = Long.MAX_VALUE;
        for (Job job : jobs) {
            delayNs = Math.min(delayNs, job.callback.delayNs(nowNs));
        }
        return delayNs;
    }

    private void sleep(long timeoutNs) {
        if (!isAttached) {
            attachConditions();
        }
        long nowNs = clock.nowNs();
        long sleepNs = Math.min(timeoutNs, delayNs(nowNs));
        boolean isCutShort = !waitSet.awaitNanos(sleepNs) && clock.nowNs() - nowNs < sleepNs;
        if (isCutShort && !Thread.currentThread().isInterrupted()) {
            close(); // The participant has been closed underneath.
        }
    }

    private void attachConditions() {
        Set<Condition> wanted = Stream.of(jobs)
                .flatMap(job -> Stream.ofNullable(job.callback.condition()))
                .collect(Collectors.toSet());
        attached.stream().filter(condition -> !wanted.contains(condition)).forEach(waitSet::detach);
        wanted.forEach(waitSet::attach);
        attached.clear();
        attached.addAll(wanted);
        isAttached = true;
    }
}
