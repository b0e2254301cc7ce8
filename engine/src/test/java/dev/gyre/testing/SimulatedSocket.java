package dev.gyre.testing;

import dev.gyre.internal.transport.SendSocket;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** A send buffer, counted as Linux does: twice the length that was asked for, and each datagram with its overhead. */
final class SimulatedSocket implements SendSocket {
    private static final int OVERHEAD = 900;

    private record Queued(long leavesNs, int cost) {}

    final int dscp;

    private final Queue<Queued> queued = new PriorityQueue<>(Comparator.comparingLong(Queued::leavesNs));
    private int capacity = SimulatedTransport.RECEIVE_BUFFER_LENGTH;
    private int used;
    private boolean isClosed;

    SimulatedSocket(int dscp) {
        this.dscp = dscp;
    }

    boolean isFull(long nowNs) {
        while (!queued.isEmpty() && queued.element().leavesNs <= nowNs) {
            used -= queued.remove().cost;
        }
        return used >= capacity;
    }

    void hold(int length, long untilNs) {
        queued.add(new Queued(untilNs, length + OVERHEAD));
        used += length + OVERHEAD;
    }

    boolean isClosed() {
        return isClosed;
    }

    @Override
    public void bufferLength(int bytes) {
        capacity = 2 * bytes;
    }

    @Override
    public void close() {
        isClosed = true;
    }
}
