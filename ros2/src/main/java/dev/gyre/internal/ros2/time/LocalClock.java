package dev.gyre.internal.ros2.time;

import dev.gyre.Condition;
import dev.gyre.Participant;
import dev.gyre.Watch;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.ros2.NodeClock;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.TimeJump;
import dev.gyre.ros2.TimeJump.Kind;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A node's time. Its lock orders the changes, and reading the time takes none. */
public final class LocalClock implements NodeClock {
    /** Hears of each change of the time that is not the wall clock's own running. */
    public interface Follower {
        /** Runs after the change, under the clock's lock and mostly on the listener thread, so it must be brief. */
        void onStep(Kind kind, long beforeNs, long afterNs);
    }

    static final long NOT_SIMULATED = Long.MIN_VALUE;

    final Participant participant;

    private final Callbacks callbacks;
    private final Ros ros;
    private Follower[] followers = {};
    private volatile @Nullable Sleepers sleepers;
    private volatile long simulatedNs = NOT_SIMULATED;

    /** Call {@link #wakeSleepers} when ROS stops running. */
    public LocalClock(Ros ros, Callbacks callbacks) {
        this.participant = ros.participant();
        this.callbacks = callbacks;
        this.ros = ros;
    }

    @Override
    public long nowNs() {
        long ns = simulatedNs;
        return ns == NOT_SIMULATED ? participant.wallClockNs() : ns;
    }

    @Override
    public boolean isSimulated() {
        return simulatedNs != NOT_SIMULATED;
    }

    @Override
    public boolean waitUntilStarted(Duration timeout) {
        return sleepers().waitUntilStarted(TimeUnit.NANOSECONDS.convert(timeout));
    }

    @Override
    public boolean sleep(Duration duration) {
        return sleepers().sleep(TimeUnit.NANOSECONDS.convert(duration), null);
    }

    @Override
    public boolean sleepUntil(long timeNs) {
        return sleepers().sleepUntil(timeNs);
    }

    @Override
    public boolean await(Condition condition, Duration timeout) {
        if (!condition.isTriggered()) {
            sleepers().sleep(TimeUnit.NANOSECONDS.convert(timeout), condition);
        }
        return condition.isTriggered();
    }

    @Override
    public Watch onJump(Consumer<? super TimeJump> listener) {
        return onJump(Duration.ofNanos(Long.MAX_VALUE), listener);
    }

    @Override
    public Watch onJump(Duration minForward, Consumer<? super TimeJump> listener) {
        if (!minForward.isPositive()) {
            throw new IllegalArgumentException("A forward jump must be longer than zero, not " + minForward);
        }
        var jumps = new JumpListener(this, TimeUnit.NANOSECONDS.convert(minForward), listener);
        follow(jumps);
        callbacks.addFirst(jumps);
        return jumps;
    }

    public synchronized void follow(Follower follower) {
        followers = Arrays.copyOf(followers, followers.length + 1);
        followers[followers.length - 1] = follower;
    }

    public synchronized void unfollow(Follower follower) {
        followers = Arrays.stream(followers)
                .filter(other -> !other.equals(follower))
                .toArray(Follower[]::new);
    }

    public void wakeSleepers() {
        Sleepers all = sleepers;
        if (all != null) {
            all.wake();
        }
    }

    /** Ends the waits of a node that has closed. */
    public synchronized void close() {
        Sleepers all = sleepers;
        if (all != null) {
            all.close();
        }
    }

    /** The simulated time, or {@link #NOT_SIMULATED}. */
    long simulatedNs() {
        return simulatedNs;
    }

    boolean allowsWaiting() {
        return ros.isRunning()
                && !callbacks.isClosed()
                && !Thread.currentThread().isInterrupted();
    }

    synchronized void simulate(boolean isSimulated) {
        long beforeNs = nowNs();
        simulatedNs = isSimulated ? 0 : NOT_SIMULATED;
        tell(isSimulated ? Kind.TO_SIMULATED_TIME : Kind.TO_WALL_CLOCK, beforeNs, nowNs());
    }

    synchronized void onClockMessage(long timeNs) {
        long beforeNs = simulatedNs;
        if (beforeNs != NOT_SIMULATED && timeNs != beforeNs) {
            simulatedNs = timeNs;
            tell(timeNs < beforeNs ? Kind.BACKWARD : Kind.FORWARD, beforeNs, timeNs);
        }
    }

    private void tell(Kind kind, long beforeNs, long afterNs) {
        for (Follower follower : followers) {
            follower.onStep(kind, beforeNs, afterNs);
        }
    }

    private Sleepers sleepers() {
        Sleepers all = sleepers;
        return all == null ? newSleepers() : all;
    }

    private synchronized Sleepers newSleepers() {
        Sleepers all = sleepers;
        if (all == null) {
            all = new Sleepers(this);
            follow(all);
            sleepers = all;
        }
        return all;
    }
}
