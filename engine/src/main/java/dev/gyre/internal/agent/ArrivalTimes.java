package dev.gyre.internal.agent;

import dev.gyre.internal.protocol.Clock;
import dev.gyre.internal.transport.DatagramHandler;

/**
 * Works out when a datagram reached this host, by the monotonic clock, however long it has waited in its socket. The
 * kernel stamps it by the wall clock. Without a stamp that can be trusted, it gets the earliest time that it can have.
 */
final class ArrivalTimes {
    /** A step of the wall clock cannot cause a larger error than the time since the sockets were empty. */
    private static final long NEGLIGIBLE_NS = 1_000_000;

    private final Clock clock;
    private long emptyNs;
    private long wokenNs;

    ArrivalTimes(Clock clock) {
        this.clock = clock;
        emptyNs = clock.nowNs();
    }

    void onSocketsEmpty(long nowNs) {
        emptyNs = nowNs;
    }

    /** The agent has slept until now, and a datagram would have woken it. */
    void onWoken(long nowNs) {
        wokenNs = nowNs;
    }

    /** The stamp is as {@link DatagramHandler#onArrival} gives it. */
    long of(long stampNs, long nowNs) {
        boolean isTrusted = stampNs != DatagramHandler.NO_STAMP
                && (nowNs - emptyNs < NEGLIGIBLE_NS || clock.isSteadySince(emptyNs));
        long arrivalNs = isTrusted ? nowNs - (clock.epochNs(nowNs) - stampNs) : wokenNs;
        return Math.min(Math.max(arrivalNs, emptyNs), nowNs);
    }
}
