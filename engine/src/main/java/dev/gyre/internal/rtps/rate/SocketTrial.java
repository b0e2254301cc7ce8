package dev.gyre.internal.rtps.rate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Finds out whether a destination's reliable readers hear a {@link HostSocket}. A stateful firewall or a NAT may admit
 * only the port to which the readers have sent, which is the participant's own.
 */
final class SocketTrial {
    /** Shorter than a destination stays bulk, so that one use of the socket decides. */
    private static final long LENGTH_NS = MILLISECONDS.toNanos(800);

    private enum State {
        UNTRIED,
        RUNNING,
        PASSED,
        FAILED
    }

    private State state = State.UNTRIED;
    private long startNs;
    private long lastSn;
    private long lastSnBefore;

    void onSampleSent(long sn) {
        lastSn = sn;
    }

    /** A datagram that a reader will answer has left by the socket. */
    void onUsed(long nowNs) {
        if (state == State.UNTRIED) {
            state = State.RUNNING;
            startNs = nowNs;
            lastSnBefore = lastSn;
        }
    }

    /** An early answer that mentions no new sample may be to what left by the participant's socket. */
    void onAnswer(long mentionedSn, long arrivalNs) {
        if (state == State.RUNNING && (mentionedSn > lastSnBefore || arrivalNs - startNs > LENGTH_NS / 2)) {
            state = State.PASSED;
        }
    }

    /** Returns true once, when the time has run out. */
    boolean failsNow(long nowNs) {
        boolean fails = state == State.RUNNING && nowNs - startNs >= LENGTH_NS;
        state = fails ? State.FAILED : state;
        return fails;
    }

    boolean hasFailed() {
        return state == State.FAILED;
    }

    /** The readers have changed, so a silence may have been that of one which has gone. */
    void restart() {
        state = state == State.PASSED ? state : State.UNTRIED;
    }
}
