package dev.gyre.internal.ros2.time;

import dev.gyre.Condition;
import dev.gyre.GuardCondition;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.ros2.entities.Callback;
import dev.gyre.ros2.TimeJump;
import dev.gyre.ros2.Timer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps to its first phase, so that lateness never adds up. It goes by the monotonic clock, or by simulated time while its
 * node does. When that time goes back past the last call, or the source changes, a whole period starts, as in rcl.
 */
public final class FixedRateTimer implements Timer, Callback, LocalClock.Follower {
    private static final Duration MAX_PERIOD = Duration.ofDays(36_500);

    private final AtomicLong missed = new AtomicLong();
    private final LocalClock clock;
    private final boolean followsSimulation;
    private final long periodNs;
    private final Runnable callback;
    private final GuardCondition hasTimeMoved;
    private boolean isSimulated;
    private long lastNs;
    private volatile long dueNs;
    private volatile boolean isClosed;

    private FixedRateTimer(LocalClock clock, boolean followsSimulation, Duration period, Runnable callback) {
        if (!period.isPositive() || period.compareTo(MAX_PERIOD) > 0) {
            throw new IllegalArgumentException(
                    "A timer's period must be positive and at most a century, not " + period);
        }
        this.clock = clock;
        this.followsSimulation = followsSimulation;
        this.periodNs = period.toNanos();
        this.callback = callback;
        this.hasTimeMoved = clock.participant.guardCondition();
        restart(simulatedNs(), ParticipantClock.of(clock.participant).nowNs());
    }

    public static FixedRateTimer start(
            LocalClock clock, boolean followsSimulation, Duration period, Runnable callback) {
        var timer = new FixedRateTimer(clock, followsSimulation, period, callback);
        if (followsSimulation) {
            clock.follow(timer);
        }
        return timer;
    }

    @Override
    public void onStep(TimeJump.Kind kind, long beforeNs, long afterNs) {
        if (kind != TimeJump.Kind.FORWARD || afterNs >= dueNs) {
            hasTimeMoved.set(true);
        }
    }

    @Override
    public int run(long monotonicNs) {
        if (hasTimeMoved.isTriggered()) {
            hasTimeMoved.set(false);
        }
        long simulatedNs = simulatedNs();
        if (hasJumped(simulatedNs)) {
            restart(simulatedNs, monotonicNs);
        }
        long nowNs = isSimulated ? simulatedNs : monotonicNs;
        if (nowNs - dueNs < 0 || isClosed) {
            return 0;
        }
        long skipped = (nowNs - dueNs) / periodNs;
        // Simulated time is zero until its first message, which may be a recording's date. That is no lateness.
        missed.setRelease(missed.getPlain() + (isSimulated && lastNs == 0 ? 0 : skipped));
        long nextNs = dueNs + (skipped + 1) * periodNs;
        dueNs = nextNs; // Only the thread that runs the timer writes it.
        lastNs = nowNs;
        callback.run();
        return 1;
    }

    @Override
    public long delayNs(long monotonicNs) {
        long simulatedNs = simulatedNs();
        if (hasJumped(simulatedNs)) {
            return 0;
        }
        if (isSimulated) {
            return simulatedNs < dueNs ? Long.MAX_VALUE : 0;
        }
        return dueNs - monotonicNs;
    }

    @Override
    public Condition condition() {
        return hasTimeMoved;
    }

    @Override
    public long missed() {
        return missed.get();
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public void close() {
        isClosed = true;
        clock.unfollow(this);
    }

    private long simulatedNs() {
        return followsSimulation ? clock.simulatedNs() : LocalClock.NOT_SIMULATED;
    }

    private boolean hasJumped(long simulatedNs) {
        return simulatedNs == LocalClock.NOT_SIMULATED ? isSimulated : !isSimulated || simulatedNs < lastNs;
    }

    private void restart(long simulatedNs, long monotonicNs) {
        isSimulated = simulatedNs != LocalClock.NOT_SIMULATED;
        lastNs = isSimulated ? simulatedNs : monotonicNs;
        dueNs = lastNs + periodNs;
    }
}
