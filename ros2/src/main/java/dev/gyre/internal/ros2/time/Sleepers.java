package dev.gyre.internal.ros2.time;

import dev.gyre.Condition;
import dev.gyre.GuardCondition;
import dev.gyre.WaitSet;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.ros2.TimeJump;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The threads that wait for one clock. Each waits in a wait set, so an application's duty cycle goes on meanwhile. */
final class Sleepers implements LocalClock.Follower {
    /** The wall clock can be stepped, and nothing tells of that. */
    private static final long WALL_CLOCK_LOOK_INTERVAL_NS = 250_000_000;

    private final LocalClock clock;
    private final Clock monotonic;
    private volatile Sleeper[] sleepers = {};

    Sleepers(LocalClock clock) {
        this.clock = clock;
        this.monotonic = ParticipantClock.of(clock.participant);
    }

    @Override
    public void onStep(TimeJump.Kind kind, long beforeNs, long afterNs) {
        for (Sleeper sleeper : sleepers) {
            if (kind != TimeJump.Kind.FORWARD) {
                sleeper.hasJumped = true;
            }
            if (kind != TimeJump.Kind.FORWARD || afterNs >= sleeper.untilNs) {
                sleeper.isWoken.set(true);
            }
        }
    }

    void wake() {
        for (Sleeper sleeper : sleepers) {
            sleeper.isWoken.set(true);
        }
    }

    boolean waitUntilStarted(long timeoutNs) {
        try (Sleeper sleeper = claim(null)) {
            sleeper.untilNs = Long.MIN_VALUE;
            long endNs = after(monotonic.nowNs(), timeoutNs);
            while (sleeper.mayWait() && clock.nowNs() == 0 && monotonic.nowNs() < endNs) {
                if (!sleeper.await(endNs - monotonic.nowNs())) {
                    break;
                }
            }
            return clock.nowNs() != 0;
        }
    }

    /** Returns whether the time has passed. Without simulation it goes by the monotonic clock. */
    boolean sleep(long durationNs, @Nullable Condition unless) {
        try (Sleeper sleeper = claim(unless)) {
            long simulatedNs = clock.simulatedNs();
            return simulatedNs == LocalClock.NOT_SIMULATED
                    ? sleeper.sleepUntil(after(monotonic.nowNs(), durationNs), true)
                    : sleeper.sleepUntil(after(simulatedNs, durationNs), false);
        }
    }

    boolean sleepUntil(long timeNs) {
        try (Sleeper sleeper = claim(null)) {
            return sleeper.sleepUntil(timeNs, false);
        }
    }

    private static long after(long timeNs, long durationNs) {
        long sum = timeNs + Math.max(0, durationNs);
        return sum < timeNs ? Long.MAX_VALUE : sum;
    }

    private Sleeper claim(@Nullable Condition unless) {
        while (true) {
            for (Sleeper sleeper : sleepers) {
                if (sleeper.isClaimed.compareAndSet(false, true)) {
                    return sleeper.begin(unless);
                }
            }
            grow();
        }
    }

    private synchronized void grow() {
        Sleeper[] more = Arrays.copyOf(sleepers, sleepers.length + 1);
        more[more.length - 1] = new Sleeper();
        sleepers = more;
    }

    /** Frees the wait sets, which the participant would otherwise keep. */
    void close() {
        for (Sleeper sleeper : sleepers) {
            sleeper.waitSet.close();
        }
    }

    /** One thread's wait. It is used again, since making a wait set and attaching to it allocate. */
    private final class Sleeper implements AutoCloseable {
        final AtomicBoolean isClaimed = new AtomicBoolean();
        final WaitSet waitSet = clock.participant.waitSet();
        final GuardCondition isWoken = clock.participant.guardCondition();
        volatile long untilNs = Long.MAX_VALUE;
        volatile boolean hasJumped;
        private @Nullable Condition unless;

        Sleeper() {
            waitSet.attach(isWoken);
        }

        Sleeper begin(@Nullable Condition condition) {
            // Under the clock's lock, so that a jump from before this wait is not told to it.
            synchronized (clock) {
                hasJumped = false;
                try {
                    if (condition != null && clock.allowsWaiting()) {
                        waitSet.attach(condition);
                    }
                } catch (RuntimeException e) {
                    close();
                    throw e;
                }
            }
            unless = condition;
            return this;
        }

        boolean sleepUntil(long endNs, boolean isMonotonic) {
            untilNs = endNs;
            while (true) {
                boolean mayWait = mayWait();
                boolean isSimulated = clock.isSimulated();
                long nowNs = isMonotonic ? monotonic.nowNs() : clock.nowNs();
                if (nowNs >= endNs || hasJumped || !mayWait || (unless != null && unless.isTriggered())) {
                    return nowNs >= endNs && !hasJumped();
                }
                long realNs = isMonotonic ? endNs - nowNs : Math.min(endNs - nowNs, WALL_CLOCK_LOOK_INTERVAL_NS);
                if (!await(isSimulated ? Long.MAX_VALUE : realNs)) {
                    return false;
                }
            }
        }

        /** Returns false if it was cut short by an interrupt, or by the closing of the node or its participant. */
        boolean await(long timeoutNs) {
            long startNs = monotonic.nowNs();
            return waitSet.awaitNanos(timeoutNs) || monotonic.nowNs() - startNs >= timeoutNs;
        }

        /** Call it before looking at the time, so that a later step ends the next sleep. */
        boolean mayWait() {
            isWoken.set(false);
            return clock.allowsWaiting();
        }

        /** The lock waits for a jump that shows in the time already. */
        private boolean hasJumped() {
            synchronized (clock) {
                return hasJumped;
            }
        }

        @Override
        public void close() {
            if (unless != null) {
                waitSet.detach(unless);
                unless = null;
            }
            untilNs = Long.MAX_VALUE;
            isClaimed.set(false);
        }
    }
}
