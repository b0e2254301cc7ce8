package dev.gyre.internal.protocol;

import dev.gyre.internal.runtime.Task;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Whether the application is spinning on some rings. While it is, a sleeping agent asks their writers for no doorbell,
 * and only looks now and then to see that it still is.
 */
final class Attendance {
    private static final long LOOK_INTERVAL_NS = 5_000_000;

    /** Polls that come less often than this are a loop that sleeps. */
    private static final long MAX_POLL_INTERVAL_NS = 100_000;

    private final AtomicLong polls = new AtomicLong();
    private volatile boolean hasWaited;
    private volatile boolean isAttended;
    private long judgedPolls;
    private long judgedNs;

    /** For one application thread at a time. */
    void onPoll() {
        polls.setOpaque(polls.getPlain() + 1);
    }

    /** For the application: returns whether the agent must be told. It or the agent sees what the other stored. */
    boolean onWaiting() {
        if (!hasWaited) {
            hasWaited = true;
        }
        return isAttended;
    }

    /** For the agent: when to look again, or {@link Task#NEVER} if nobody is spinning. */
    long nextLookNs(boolean isAgentNeeded, long nowNs) {
        long elapsedNs = nowNs - judgedNs;
        boolean isDue = elapsedNs >= LOOK_INTERVAL_NS;
        if (isDue) {
            long total = polls.getOpaque();
            isAttended = total - judgedPolls >= elapsedNs / MAX_POLL_INTERVAL_NS;
            judgedPolls = total;
            judgedNs = nowNs;
        }
        if (isAgentNeeded || hasWaited) {
            isAttended = false;
            hasWaited &= !isDue;
        }
        return isAttended ? judgedNs + LOOK_INTERVAL_NS : Task.NEVER;
    }
}
