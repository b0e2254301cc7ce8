package dev.gyre.testing;

import java.time.Duration;

/** The way to one simulated host: a queue that drops what it has no room for, a rate, and then a delay. */
public final class SimulatedLink {
    /** The headers of UDP, IPv4 and Ethernet. */
    public static final int OVERHEAD = 42;

    static final long DROPPED = -1;

    private final Duration delay;
    private final int queueBytes;
    private final boolean isOwnInterface;
    private long bytesPerSecond;
    private long freeNs;
    private long drops;

    private SimulatedLink(double megabits, Duration delay, int queueBytes, boolean isOwnInterface) {
        this.delay = delay;
        this.queueBytes = queueBytes;
        this.isOwnInterface = isOwnInterface;
        rate(megabits);
    }

    /** The sender's own interface. What waits for it counts against the socket that sent it. */
    public static SimulatedLink ownInterface(double megabits, Duration delay) {
        return new SimulatedLink(megabits, delay, 1000 * SimulatedHost.MTU, true);
    }

    /** A hop further on, of which the sender sees nothing. */
    public static SimulatedLink beyondASwitch(double megabits, Duration delay, int queueBytes) {
        return new SimulatedLink(megabits, delay, queueBytes, false);
    }

    public void rate(double megabits) {
        bytesPerSecond = (long) (megabits * 1e6 / Byte.SIZE);
    }

    public long bytesPerSecond() {
        return bytesPerSecond;
    }

    /** The datagrams that have found the queue full. */
    public long drops() {
        return drops;
    }

    long delayNs() {
        return delay.toNanos();
    }

    boolean isOwnInterface() {
        return isOwnInterface;
    }

    /** Returns when a datagram will have left the queue, or {@link #DROPPED}. */
    long enqueue(int length, long nowNs) {
        if ((freeNs - nowNs) / 1e9 * bytesPerSecond + length > queueBytes) {
            drops++;
            return DROPPED;
        }
        freeNs = Math.max(freeNs, nowNs) + (length + OVERHEAD) * 1_000_000_000L / bytesPerSecond;
        return freeNs;
    }
}
