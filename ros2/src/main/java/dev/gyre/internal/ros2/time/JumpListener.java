package dev.gyre.internal.ros2.time;

import dev.gyre.Condition;
import dev.gyre.GuardCondition;
import dev.gyre.Watch;
import dev.gyre.internal.ros2.entities.Callback;
import dev.gyre.ros2.TimeJump;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries a clock's jumps to the executor, where the listener can touch the node's state without a lock. */
final class JumpListener implements LocalClock.Follower, Callback, Watch {
    /** If the executor is further behind than this, the oldest jumps are skipped. */
    private static final int MAX_WAITING = 1024;

    private record Jump(Kind kind, long beforeNs, long afterNs) implements TimeJump {}

    private final Queue<Jump> waiting = new ArrayDeque<>();
    private final LocalClock clock;
    private final long minForwardNs;
    private final Consumer<? super TimeJump> listener;
    private final GuardCondition hasJumps;
    private volatile boolean isClosed;

    JumpListener(LocalClock clock, long minForwardNs, Consumer<? super TimeJump> listener) {
        this.clock = clock;
        this.minForwardNs = minForwardNs;
        this.listener = listener;
        this.hasJumps = clock.participant.guardCondition();
    }

    @Override
    public void onStep(TimeJump.Kind kind, long beforeNs, long afterNs) {
        if (kind != TimeJump.Kind.FORWARD || afterNs - beforeNs >= minForwardNs) {
            add(new Jump(kind, beforeNs, afterNs));
        }
    }

    @Override
    public int run(long nowNs) {
        int told = 0;
        for (Jump jump; told < MAX_WAITING && hasJumps.isTriggered() && (jump = next()) != null; told++) {
            listener.accept(jump);
        }
        return told;
    }

    @Override
    public Condition condition() {
        return hasJumps;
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

    private synchronized void add(Jump jump) {
        if (waiting.size() == MAX_WAITING) {
            waiting.remove();
        }
        waiting.add(jump);
        hasJumps.set(true);
    }

    private synchronized @Nullable Jump next() {
        Jump jump = isClosed ? null : waiting.poll();
        hasJumps.set(!isClosed && !waiting.isEmpty());
        return jump;
    }
}
