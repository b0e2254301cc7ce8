package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.transport.DatagramHandler;

/**
 * Works out when a datagram reached this host, by the monotonic clock, however long it has waited in its socket. The
 * kernel stamps it by the wall clock. Without a stamp that can be trusted, it gets the earliest time that it can have.
 */
final class ArrivalTimes {
    /**
     * A stamp needs no check for a step of the wall clock if the sockets were empty this recently, or if both it and the
     * agent's waking are this recent.
     */
    private static final long NEGLIGIBLE_NS = 1_000_000;

    private final Clock clock;
    private long emptyNs;
    private long caughtUpNs;
    private long wokenNs;
    private boolean wasEmpty = true;

    ArrivalTimes(Clock clock) {
        this.clock = clock;
        emptyNs = clock.nowNs();
        caughtUpNs = emptyNs;
    }

    /**
     * A loop that polls once for each datagram never finds the sockets empty, but a poll that stops short of its limit has
     * caught up with them. The first after a silence has not, since a transport may return from that with one datagram.
     */
    void onPolled(int datagrams, int limit, long nowNs) {
        boolean isEmpty = datagrams == 0;
        emptyNs = isEmpty ? nowNs : emptyNs;
        caughtUpNs = isEmpty || (datagrams < limit && !wasEmpty) ? nowNs : caughtUpNs;
        wasEmpty = isEmpty;
    }

    /** The agent has slept until now, and a datagram would have woken it. */
    void onWoken(long nowNs) {
        wokenNs = nowNs;
        wasEmpty = true;
    }

    /** The stamp is as {@link DatagramHandler#onArrival} gives it. */
    long of(long stampNs, long nowNs) {
        long stampedNs = nowNs - (clock.epochNs(nowNs) - stampNs);
        boolean isTrusted = stampNs != DatagramHandler.NO_STAMP
                && (nowNs - Math.max(emptyNs, Math.min(wokenNs, stampedNs)) < NEGLIGIBLE_NS
                        || clock.isSteadySince(caughtUpNs));
        long arrivalNs = isTrusted ? stampedNs : Math.max(wokenNs, caughtUpNs);
        return Math.min(Math.max(arrivalNs, emptyNs), nowNs);
    }
}
