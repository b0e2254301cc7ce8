package dev.gyre.internal.shm.link;

import dev.gyre.internal.rtps.wire.AgentContext;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.runtime.VarHandles;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.ring.RingLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The right to pass changes to a reader, or to the readers of a subscriber that keeps an order among them, and the timers
 * of their policies. Whoever holds its guard may take frames from the rings, so a thread that polls needs no agent in
 * between. The agent comes to the rings only when a writer rings its doorbell, or a timer is due.
 *
 * <p>Datagrams cannot wait for a guard. So while the agent may have to deliver one, or has a command to run, there is a
 * <em>claim</em>, and the application keeps out. The application takes the guard and then reads the claims; whoever
 * claims adds one and then sees the guard free. Both are full fences, so one of them always sees the other.
 */
public final class Intake extends Task {
    /** The application retries a stalled ring when it takes. This covers the race between the two, and signs of life. */
    static final long STALLED_RETRY_NS = 20_000_000;

    private static final long GUARD_RETRY_NS = 50_000;
    private static final int GUARD_SPINS = 1024;
    private static final int FRAMES_PER_CYCLE = 256;

    private static final VarHandle TURNS = VarHandles.field(MethodHandles.lookup(), "turns", int.class);

    final ShmContext context;

    /** The agent's: whether it is among the {@link ActiveIntakes}, and when it last found a frame there. */
    boolean isActive;

    long busyNs;

    private final Guard guard = new Guard();
    private final AtomicInteger claims = new AtomicInteger();
    private final AtomicInteger listeners = new AtomicInteger();
    private final Signal changed = new Signal();
    private final Signal drained = new Signal();
    private final AgentContext agent;
    private final Scheduler timers;

    /** Replaced only by the agent, under a claim. */
    private volatile Feeds feeds;

    private volatile int stalledFeeds;
    private volatile boolean hasBacklog;

    /** The agent has drained every frame that was added by this time. */
    private volatile long drainedUntilNs;

    /** How often the guard has been released. */
    private int turns;

    /** Changes whenever anything but a direct take may have happened to the readers. */
    private long epoch;

    /** What the next holder of the guard must run first, to take the position in a ring back from a run of direct reads. */
    private Runnable revoker = () -> {};

    private boolean isPositionLent;
    private long timeNs;
    private boolean isTimedByRings;
    private boolean isRunningTimers;

    public Intake(ShmContext context) {
        this.context = context;
        this.agent = context.agent;
        this.feeds = new Feeds(context, List.of());
        this.timers = new Scheduler(() -> agent.scheduler().wake(this), this::onSoonerTimer);
    }

    public AgentContext agent() {
        return agent;
    }

    public Wakeups wakeups() {
        return context.wakeups();
    }

    /** For whoever has the intake: when the change in hand arrived, or else now. It never goes back. */
    public long nowNs() {
        return isTimedByRings ? timeNs : advanceTo(agent.nowNs());
    }

    /** Its tasks are run by the agent, with the intake. */
    public Scheduler scheduler() {
        return timers;
    }

    /** As {@link AgentContext#drainedNs()}. The rings are drained before any timer runs. */
    public long drainedNs() {
        return agent.drainedNs();
    }

    /** Raised when a sleeper has to look again: the rings or the claims have changed, or a local writer has written. */
    public Signal changed() {
        return changed;
    }

    /** Has the agent run a command with the intake. The caller may wait for a drain to end, so it is not the agent. */
    public void execute(Runnable command) {
        submit(() -> {
            try {
                command.run();
            } finally {
                releaseClaim();
            }
        });
    }

    /** As {@link #execute}. The claim lasts until the command has had enough heap to finish. */
    public void executeRepeatable(Repeatable command) {
        submit((Repeatable) () -> {
            try {
                command.run();
            } catch (RuntimeException e) {
                releaseClaim();
                throw e;
            }
            releaseClaim();
        });
    }

    /** Whether only the agent may deliver. */
    public boolean isClaimed() {
        return claims.get() != 0;
    }

    /** For any thread, with no guard: false only if no ring has a frame. */
    public boolean mayHaveFrame() {
        int turn = (int) TURNS.getAcquire(this);
        return feeds.mayHaveFrame() || hasBeenTakenSince(turn);
    }

    /**
     * For the application: takes the intake, unless it is claimed.
     *
     * @param mayWait whether to wait for another thread's drain. For a local writer's samples it always does.
     */
    public boolean enter(boolean mayWait) {
        if (!acquire(mayWait)) {
            return false;
        }
        takePositionBackOrLeave();
        return true;
    }

    /** Whether the taker may go on from a feed with no guard: nothing else would have come, or would need the agent. */
    public boolean mayLendPosition() {
        return feeds.hasOneBusy() && !needsAgent();
    }

    /** Between {@link #enter} and {@link #leave}: has the next holder of the guard run something first. */
    @SuppressWarnings("ReferenceEquality") // It only spares the collector's barrier.
    public void onPositionLent(Runnable takeBack) {
        if (revoker != takeBack) {
            revoker = takeBack;
        }
        isPositionLent = true;
    }

    /** For any thread, while the position is lent: whether an idle ring may have a frame. */
    public boolean hasNews() {
        return feeds.hasNews();
    }

    private void takePositionBack() {
        if (isPositionLent) {
            isPositionLent = false;
            revoker.run();
        }
    }

    private boolean tryAcquireAsAgent() {
        if (!guard.tryAcquire()) {
            return false;
        }
        takePositionBackOrLeave();
        return true;
    }

    private void takePositionBackOrLeave() {
        try {
            takePositionBack();
        } catch (RuntimeException | Error e) {
            leave();
            throw e;
        }
    }

    private boolean acquire(boolean mayWait) {
        if (isClaimed()) {
            return false;
        }
        if (!guard.tryAcquire()) {
            if (!mayWait && !feeds.hasLocal) {
                return false;
            }
            guard.acquire();
        }
        if (isClaimed()) {
            guard.release();
            return false;
        }
        isTimedByRings = true;
        return true;
    }

    public void leave() {
        isTimedByRings = false;
        releaseGuard();
    }

    /** Between {@link #enter} and {@link #leave}: the feed that has the oldest frame, if any has one. */
    public @Nullable RingFeed earliest(Clock clock) {
        assert guard.isHeldByCaller();
        Feeds current = feeds;
        if (current.isReviewDue()) {
            current.setIdleAside(clock.nowNs());
        }
        return current.earliest();
    }

    /** Between {@link #enter} and {@link #leave}: it is the same until there has been a drain, a timer or a claim. */
    public long epoch() {
        return epoch;
    }

    /** After {@link #earliest}: whether more than so many frames wait. */
    public boolean hasMoreThan(int frames) {
        return feeds.haveMoreThan(frames);
    }

    /** After {@link #earliest}: whether a frame waits that changes the state in which earlier samples are shown. */
    public boolean hasStateChange() {
        return feeds.haveStateChange();
    }

    /** For a command that changes a policy: passes on what was written under the old one. */
    public void drainBeforeChange() {
        assert agent.isAgent() && isClaimed();
        guard.acquire(); // Under a claim another thread has it only for a moment.
        try {
            takePositionBack();
            isTimedByRings = true;
            drain(agent.nowNs(), RingLayout.MAX_CAPACITY);
        } finally {
            leaveAsAgent();
        }
    }

    /** Between {@link #enter} and {@link #leave}: passes on what is in the rings. */
    public void drain(Clock clock) {
        drain(clock.nowNs(), RingLayout.MAX_CAPACITY);
    }

    /** For the application: passes on what is in the rings, unless another thread is doing so or the agent must. */
    public void poll(Clock clock) {
        if (mayHaveFrame()) {
            tryDrain(clock, false);
        }
    }

    /** For the application: {@link #enter}s, and passes on what is in the rings. Returns false if it could not enter. */
    public boolean tryDrain(Clock clock, boolean mayWait) {
        if (!enter(mayWait)) {
            return false;
        }
        try {
            drain(clock);
            return true;
        } finally {
            leave();
        }
    }

    /** For the application, as {@link Awaitable#askToWake}. While there is a claim the agent asks for itself. */
    public void askToWake(int requests) {
        if (!feeds.isEmpty() && acquire(true)) {
            try {
                if (!feeds.isSingle()) {
                    takePositionBack(); // The request may find an idle ring busy.
                }
                feeds.request(requests);
            } finally {
                leave();
            }
        }
    }

    /** A listener cannot sleep on the rings, so while there is one the agent drains them as soon as it can. */
    public void onListener(boolean isAdded) {
        listeners.addAndGet(isAdded ? 1 : -1);
        agent.scheduler().wake(this);
    }

    /** Whether a frame waits for room in a history. */
    public boolean isStalled() {
        return stalledFeeds > 0;
    }

    /** Has the agent drain the rings, if samples reach the application only through it. */
    public void wakeAgentIfNeeded() {
        if (needsAgent()) {
            wakeAgent();
        }
    }

    /** Has the agent drain the rings. */
    public void wakeAgent() {
        agent.scheduler().wake(this);
    }

    /** Whether a sample that this participant wrote by some time may be in a ring that only the agent can drain. */
    public boolean awaitsAgent(long writtenNs) {
        int turn = (int) TURNS.getAcquire(this);
        Feeds current = feeds;
        return current.hasLocal
                && isClaimed()
                && drainedUntilNs < writtenNs
                && (current.mayHaveLocalFrame() || hasBeenTakenSince(turn));
    }

    /** Whether a writer of this participant may have changes that its ring had no room for. */
    public boolean hasBacklog() {
        return hasBacklog;
    }

    /**
     * For the application, outside {@link #enter}: has such writers fill their rings.
     *
     * @return when the oldest change that still has no room was written, or {@link #NEVER}
     */
    public long fetchBacklog(long nowNs) {
        hasBacklog = false;
        return feeds.fetchBacklog(nowNs);
    }

    /** As {@link #awaitsAgent}, of any writer's sample. */
    public boolean awaitsAgentForAny(long writtenNs) {
        return isClaimed() && drainedUntilNs < writtenNs && !isStalled() && mayHaveFrame();
    }

    /** Raised when {@link #awaitsAgent} may have changed. */
    public Signal drained() {
        return drained;
    }

    /** For the agent, under a claim; or else nothing is to be delivered until {@link #drainToEnd} has returned true. */
    public void claimForDatagrams() {
        assert agent.isAgent();
        claims.incrementAndGet();
        agent.datagramMatches().incrementAndGet();
        wakeAgent();
        changed.raise();
    }

    public void releaseFromDatagrams() {
        agent.datagramMatches().decrementAndGet();
        releaseClaim();
    }

    @Override
    protected long run(long nowNs) {
        if (!tryAcquireAsAgent()) {
            return nowNs + GUARD_RETRY_NS;
        }
        try {
            if (needsAgent() && !feeds.isEmpty()) {
                context.intakes.add(this, nowNs);
            }
            feeds.findBusy();
            boolean hasMore = drainAsAgent(nowNs) == FRAMES_PER_CYCLE;
            isRunningTimers = true;
            timers.runDue(advanceTo(nowNs));
            long retryNs = hasMore ? nowNs : isStalled() ? nowNs + STALLED_RETRY_NS : NEVER;
            return Math.min(timers.nextDeadlineNs(), retryNs);
        } finally {
            isRunningTimers = false;
            leaveAsAgent();
        }
    }

    /** For the agent: a writer has asked it to drain the rings. */
    void onDoorbell(long nowNs) {
        agent.scheduler().runBy(this, run(nowNs));
    }

    /** Whether samples reach the application only through the agent. */
    boolean needsAgent() {
        return listeners.get() > 0 || isClaimed();
    }

    long advanceTo(long laterNs) {
        timeNs = Math.max(timeNs, laterNs);
        return timeNs;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only whoever has the intake writes it.
    void onStalled(boolean isStalled) {
        stalledFeeds += isStalled ? 1 : -1;
    }

    void onBacklog() {
        if (!hasBacklog) {
            hasBacklog = true;
        }
    }

    void add(RingFeed feed) {
        assert agent.isAgent() && isClaimed();
        feeds = feeds.with(feed);
        context.rings++;
        if (feed.localOffer != null) {
            onBacklog(); // A durable writer may have filled the ring already.
        }
        wakeAgent();
    }

    void remove(RingFeed feed) {
        assert agent.isAgent() && isClaimed();
        feeds = feeds.without(feed);
        context.rings--;
    }

    /** For the agent: returns the number of frames passed on. */
    int cycle(long nowNs) {
        if (!needsAgent() || !feeds.mayHaveFrame() || !tryAcquireAsAgent()) {
            return 0;
        }
        try {
            return drainAsAgent(nowNs);
        } finally {
            leaveAsAgent();
        }
    }

    /** For the agent, before it stops looking: returns when it must look all the same, or {@link #NEVER}. */
    long askForDoorbells(long nowNs) {
        if (!needsAgent() || feeds.isEmpty()) {
            return NEVER;
        }
        if (!tryAcquireAsAgent()) {
            return nowNs + GUARD_RETRY_NS;
        }
        try {
            feeds.request(Wakeups.AGENT);
            if (isStalled()) {
                agent.scheduler().runBy(this, nowNs + STALLED_RETRY_NS);
            }
            return feeds.hasUnstalledFrame() ? nowNs : NEVER;
        } finally {
            leaveAsAgent();
        }
    }

    /** For the agent, once it has claimed: returns false if an application thread has yet to leave. */
    boolean drainToEnd(RingFeed feed, long nowNs) {
        assert agent.isAgent() && isClaimed();
        for (int spins = 0; !tryAcquireAsAgent(); spins++) {
            if (spins == GUARD_SPINS) {
                return false;
            }
            Thread.onSpinWait();
        }
        try {
            isTimedByRings = true;
            int left = RingLayout.MAX_CAPACITY;
            while (left > 0 && feed.peek() && feed.step(nowNs)) {
                left--;
            }
            return true;
        } finally {
            leaveAsAgent();
        }
    }

    private void submit(Runnable releasingClaim) {
        claims.incrementAndGet();
        guard.acquire();
        try {
            takePositionBackOrLeave();
            leave();
            agent.execute(releasingClaim);
        } catch (OutOfMemoryError e) {
            claims.decrementAndGet();
            throw e;
        }
    }

    private void releaseClaim() {
        epoch++;
        if (claims.decrementAndGet() == 0) {
            changed.raise();
            drained.raise();
        }
    }

    /** A look with no guard counts only if no thread has had the intake meanwhile. */
    private boolean hasBeenTakenSince(int turn) {
        VarHandle.loadLoadFence();
        return guard.isHeld() || turn != (int) TURNS.getAcquire(this);
    }

    private void releaseGuard() {
        TURNS.setRelease(this, turns + 1);
        guard.release();
    }

    private void leaveAsAgent() {
        leave();
        VarHandle.fullFence();
        drained.raise();
    }

    private int drainAsAgent(long nowNs) {
        isTimedByRings = true;
        int frames = drain(nowNs, FRAMES_PER_CYCLE);
        drainedUntilNs = Math.min(nowNs, feeds.leftSinceNs() - 1);
        return frames;
    }

    private int drain(long nowNs, int limit) {
        assert guard.isHeldByCaller();
        epoch++;
        Feeds current = feeds;
        if (current.isReviewDue()) {
            current.setIdleAside(nowNs);
        }
        return current.drain(nowNs, limit);
    }

    private void onSoonerTimer() {
        if (!isRunningTimers) {
            wakeAgent();
        }
    }
}
