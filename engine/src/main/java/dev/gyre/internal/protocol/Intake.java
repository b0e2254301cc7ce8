package dev.gyre.internal.protocol;

import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.RingLayout;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The right to pass changes to the readers of one subscriber, and the timers of their policies. Whoever holds its guard
 * may drain their rings, so a thread that polls needs no agent in between.
 *
 * <p>Datagrams cannot wait for a guard. So while the agent may have to deliver one, or has a command to run, there is a
 * <em>claim</em>, and the application keeps out. The application takes the guard and then reads the claims; whoever
 * claims adds one and then sees the guard free. Both are full fences, so one of them always sees the other.
 */
public final class Intake extends Task {
    private static final long GUARD_RETRY_NS = 50_000;
    private static final int GUARD_SPINS = 1024;
    private static final int ENTRIES_PER_CYCLE = 256;

    final Attendance attendance = new Attendance();

    /** The agent's: whether each cycle looks at the rings, as it does until their writers are asked to ring. */
    boolean isActive;
    /** The agent's: when it last found an entry. */
    long busyNs;

    private final Guard guard = new Guard();
    private final AtomicInteger claims = new AtomicInteger();
    private final ProtocolCore core;
    private final Scheduler timers;

    /** Changed only by the agent, under a claim. */
    private volatile Feeds feeds = Feeds.NONE;

    private long guardedNs;
    private boolean isGuarded;
    private boolean isRunningTimers;
    private boolean wasGuardTaken;

    Intake(ProtocolCore core) {
        this.core = core;
        this.timers = new Scheduler(() -> core.scheduler().wake(this), this::onSoonerTimer);
    }

    /** For whoever has the intake. It never goes back. */
    public long nowNs() {
        return isGuarded ? guardedNs : Math.max(guardedNs, core.nowNs());
    }

    /** Its tasks are run by the agent, with the intake. */
    public Scheduler scheduler() {
        return timers;
    }

    /** As {@link ProtocolCore#drainedNs()}. The rings are drained before any timer runs. */
    public long drainedNs() {
        return core.drainedNs();
    }

    /** Has the agent run a command with the intake. The caller may wait for a drain to end, so it is not the agent. */
    public void execute(Runnable command) {
        submit(() -> {
            try {
                command.run();
            } finally {
                claims.decrementAndGet();
            }
        });
    }

    /** As {@link #execute}. The claim lasts until the command has had enough heap to finish. */
    void executeRepeatable(Repeatable command) {
        submit((Repeatable) () -> {
            try {
                command.run();
            } catch (RuntimeException e) {
                claims.decrementAndGet();
                throw e;
            }
            claims.decrementAndGet();
        });
    }

    private void submit(Runnable releasingClaim) {
        claims.incrementAndGet();
        guard.acquire();
        guard.release();
        try {
            core.execute(releasingClaim);
        } catch (OutOfMemoryError e) {
            claims.decrementAndGet();
            throw e;
        }
    }

    /** For the application: passes on what is in the rings, unless another thread is doing so or the agent must. */
    public void poll(Clock clock) {
        if (feeds.isEmpty() || claims.get() != 0 || !guard.tryAcquire()) {
            return;
        }
        try {
            if (claims.get() == 0) {
                attendance.onPoll();
                if (feeds.hasEntry()) {
                    drain(clock.nowNs(), RingLayout.MAX_CAPACITY);
                }
            }
        } finally {
            guard.release();
        }
    }

    /** For the application, before it sleeps: from now on the agent has to be woken for the rings. */
    public void onWaiting() {
        if (attendance.onWaiting()) {
            core.scheduler().wake(this);
        }
    }

    @Override
    protected long run(long nowNs) {
        if (!guard.tryAcquire()) {
            return nowNs + GUARD_RETRY_NS;
        }
        try {
            drain(nowNs, ENTRIES_PER_CYCLE);
            isGuarded = true;
            isRunningTimers = true;
            timers.runDue(guardedNs);
            return timers.nextDeadlineNs();
        } finally {
            isGuarded = false;
            isRunningTimers = false;
            guard.release();
        }
    }

    /** Under a claim; or else nothing is to be delivered until {@link #drainToEnd} has returned true. */
    void claimForDatagrams() {
        claims.incrementAndGet();
        core.datagramMatches().incrementAndGet();
    }

    void releaseFromDatagrams() {
        core.datagramMatches().decrementAndGet();
        claims.decrementAndGet();
    }

    void add(RingFeed feed) {
        Feeds more = feeds.with(feed);
        if (!isActive) {
            core.intakes().add(this, core.nowNs());
        }
        feeds = more;
    }

    void remove(RingFeed feed) {
        feeds = feeds.without(feed);
        if (feeds.isEmpty()) {
            core.intakes().remove(this);
        }
    }

    void activate() {
        if (!isActive && !feeds.isEmpty()) {
            core.intakes().add(this, core.nowNs());
        }
    }

    /** For the agent: returns the number of entries passed on. */
    int cycle(long nowNs) {
        if (!feeds.hasEntry()) {
            return 0;
        }
        wasGuardTaken = !guard.tryAcquire();
        if (wasGuardTaken) {
            return 0;
        }
        try {
            return drain(nowNs, ENTRIES_PER_CYCLE);
        } finally {
            guard.release();
        }
    }

    /** For the agent, once it has claimed: returns false if an application thread has yet to leave. */
    boolean drainToEnd(RingFeed feed, long nowNs) {
        for (int spins = 0; !guard.tryAcquire(); spins++) {
            if (spins == GUARD_SPINS) {
                return false;
            }
            Thread.onSpinWait();
        }
        guard.release();
        guardedNs = Math.max(guardedNs, nowNs);
        feeds.drain(feed, guardedNs, RingLayout.MAX_CAPACITY);
        return true;
    }

    /** For the agent, before it sleeps: returns when it must look at the rings, or {@link #NEVER} if it will be woken. */
    long prepareToSleep(long nowNs) {
        RingFeed[] all = feeds.all;
        boolean isAwaited = false;
        for (RingFeed feed : all) {
            isAwaited |= feed.reader.sink.isAwaited();
        }
        // A command may be in the application's way for a moment, but a match on UDP is for good.
        long deadlineNs = attendance.nextLookNs(isAwaited || claims.get() != 0, nowNs);
        boolean needsDoorbells = deadlineNs == NEVER;
        for (RingFeed feed : all) {
            if (feed.isStalled()) {
                deadlineNs = Math.min(deadlineNs, nowNs + WriterProxy.STALLED_RETRY_NS);
            } else if (needsDoorbells) {
                feed.ring.header().askForDoorbell();
                deadlineNs = feed.hasEntry() ? nowNs + (wasGuardTaken ? GUARD_RETRY_NS : 0) : deadlineNs;
            }
        }
        return deadlineNs;
    }

    private void onSoonerTimer() {
        if (!isRunningTimers) {
            core.scheduler().wake(this);
        }
    }

    private int drain(long nowNs, int limit) {
        guardedNs = Math.max(guardedNs, nowNs);
        isGuarded = true;
        try {
            return feeds.drain(guardedNs, limit);
        } finally {
            isGuarded = false;
        }
    }
}
