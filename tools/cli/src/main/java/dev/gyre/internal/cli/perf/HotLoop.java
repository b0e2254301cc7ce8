package dev.gyre.internal.cli.perf;

import dev.gyre.Participant;
import dev.gyre.internal.cli.common.PathWatch;
import java.time.Duration;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;

/** The step that the hot thread repeats: the duty cycle, the node's work and the role's. */
final class HotLoop implements Runnable {
    /** Also the longest that a ping from some other peer waits while this role has none of its own. */
    private static final Duration SLEEP = Duration.ofMillis(20);

    /** Yielding costs little on a free core. On a shared one, a peer would otherwise wait out a whole time slice. */
    private static final int SPINS_BEFORE_YIELDING = 256;

    private final IdleStrategy idle = new BackoffIdleStrategy(SPINS_BEFORE_YIELDING, Long.MAX_VALUE, 1, 1);
    private final Participant participant;
    private final PerfNode node;
    private final Role role;
    private final PathWatch paths;

    HotLoop(Participant participant, PerfNode node, Role role, PathWatch paths) {
        this.participant = participant;
        this.node = node;
        this.role = role;
        this.paths = paths;
    }

    @Override
    public void run() {
        int work = participant.poll() + node.doWork() + role.doWork();
        if (paths.isAllShared()) {
            work += role.spin();
        }
        if (work == 0) {
            role.awaitPeer(SLEEP);
        }
        idle.idle(work);
    }
}
