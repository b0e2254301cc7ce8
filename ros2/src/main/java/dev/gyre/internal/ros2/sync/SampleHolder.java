package dev.gyre.internal.ros2.sync;

import dev.gyre.Condition;
import dev.gyre.Endpoint;
import dev.gyre.Status;
import dev.gyre.internal.ros2.entities.Callback;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.internal.ros2.time.GroupInternals;
import dev.gyre.internal.ros2.time.LocalClock;
import dev.gyre.ros2.CallbackGroup;
import dev.gyre.ros2.TimeJump;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * What a synchronizer and a transform filter share. It runs their work in a callback group. It
 * has their samples dropped when time jumps or they close, and warns when they only drop.
 */
public abstract class SampleHolder implements LocalClock.Follower {
    protected static final int SAMPLES_PER_TURN = Callbacks.CALLS_PER_TURN;

    private static final long NOT_STALLED = Long.MIN_VALUE;

    private record Trigger(SampleHolder holder, Condition condition) implements Callback {
        @Override
        public int run(long nowNs) {
            return holder.run();
        }

        @Override
        public boolean isClosed() {
            return holder.isClosed;
        }
    }

    /** Keeps a close on another thread from dropping samples under the work. */
    private final ReentrantLock lock = new ReentrantLock();

    private final GroupInternals internals;
    private long stalledSinceNs = NOT_STALLED;
    private long patienceNs = TimeUnit.SECONDS.toNanos(5);
    private volatile Endpoint[] subscriptions = {};
    private volatile boolean hasJumped;
    private volatile boolean isClosed;

    protected SampleHolder(CallbackGroup group) {
        this.internals = GroupInternals.of(group);
    }

    /** Does a bounded amount of work, and returns how much. */
    protected abstract int work();

    protected abstract void dropAll();

    /** It may run beside {@link #work}, and more than once. */
    protected void onClosed() {}

    protected abstract String describeStall();

    /** Starts the work, which is due when a subscription has data or another condition is triggered. */
    public final void start(List<? extends Endpoint> sources, Condition... others) {
        subscriptions = sources.toArray(Endpoint[]::new);
        internals.clock().follow(this);
        internals.parts().closeWithNode(this::close, sources.getFirst());
        Stream.concat(sources.stream().map(source -> source.condition(Status.DataAvailable.class)), Stream.of(others))
                .forEach(condition -> internals.parts().callbacks().add(new Trigger(this, condition)));
    }

    @Override
    public final void onStep(TimeJump.Kind kind, long beforeNs, long afterNs) {
        if (kind != TimeJump.Kind.FORWARD) {
            hasJumped = true;
        }
    }

    public final boolean isClosed() {
        return isClosed;
    }

    /** It never waits for a handler: if one is running, that thread drops the samples afterwards. */
    public final void close() {
        isClosed = true;
        internals.clock().unfollow(this);
        Stream.of(subscriptions).forEach(Endpoint::close);
        onClosed();
        dropUnlessRunning();
    }

    protected final void onDelivered() {
        stalledSinceNs = NOT_STALLED;
    }

    /** Each warning takes twice as long a stall as the last, so that a topic which is merely slow soon gives none. */
    protected final void onDropped() {
        long nowNs = internals.clock().nowNs();
        if (stalledSinceNs == NOT_STALLED) {
            stalledSinceNs = nowNs;
        } else if (nowNs - stalledSinceNs >= patienceNs) {
            patienceNs *= 2;
            internals.node().logger().log(Level.WARNING, describeStall());
        }
    }

    private int run() {
        for (Endpoint subscription : subscriptions) {
            if (subscription.isClosed() && !isClosed) {
                close();
            }
        }
        lock.lock();
        try {
            if (hasJumped) {
                hasJumped = false;
                stalledSinceNs = NOT_STALLED;
                dropAll();
            }
            return isClosed ? 0 : work();
        } finally {
            lock.unlock();
            if (isClosed) {
                dropUnlessRunning();
            }
        }
    }

    private void dropUnlessRunning() {
        if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
            try {
                dropAll();
            } finally {
                lock.unlock();
            }
        }
    }
}
