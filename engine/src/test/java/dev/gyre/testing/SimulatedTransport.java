package dev.gyre.testing;

import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.transport.DatagramBatch;
import dev.gyre.internal.transport.DatagramHandler;
import dev.gyre.internal.transport.DatagramSender;
import dev.gyre.internal.transport.SendSocket;
import dev.gyre.internal.transport.Transport;
import dev.gyre.internal.transport.UdpAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.agrona.concurrent.UnsafeBuffer;

/** Sockets on the simulated network. */
final class SimulatedTransport implements Transport, DatagramSender {
    static final int RECEIVE_BUFFER_LENGTH = 416 << 10;

    private record Arrival(Datagram datagram, long stampNs) {}

    private final Queue<Arrival> waiting = new ArrayDeque<>();
    private final SimulatedSocket own = new SimulatedSocket(0);
    private final List<SimulatedSocket> opened = new ArrayList<>();
    private final Simulation simulation;
    private final Clock clock;
    private final int ipv4;
    private boolean isClosed;

    SimulatedTransport(Simulation simulation, Clock clock, UdpAddress unicast, UdpAddress group) {
        this.clock = clock;
        this.simulation = simulation;
        this.ipv4 = unicast.hostKey();
        simulation.listen(ipv4, unicast, this::onArrival);
        simulation.listen(ipv4, group, this::onArrival);
    }

    long openSendSockets() {
        return opened.stream().filter(socket -> !socket.isClosed()).count();
    }

    boolean hasDatagram() {
        return !waiting.isEmpty();
    }

    @Override
    public int poll(DatagramHandler handler, int limit) {
        int polled = 0;
        for (; polled < limit && hasDatagram(); polled++) {
            handler.onArrival(waiting.element().stampNs);
            Datagram datagram = waiting.remove().datagram;
            int source = handler.wantsSource() ? datagram.sourceIpv4() : DatagramHandler.NO_SOURCE;
            handler.onDatagram(new UnsafeBuffer(datagram.bytes()), 0, datagram.bytes().length, source);
        }
        return polled;
    }

    @Override
    public int send(DatagramBatch batch) {
        int sent = 0;
        SimulatedSocket socket = batch.socket() instanceof SimulatedSocket other ? other : own;
        for (; sent < batch.size() && !simulation.isSocketFull() && !socket.isFull(simulation.nowNs()); sent++) {
            byte[] bytes = new byte[batch.length(sent)];
            int offset = 0;
            for (int part = batch.firstPart(sent); part < batch.firstPart(sent + 1); part++) {
                int length = batch.partLength(part);
                new UnsafeBuffer(batch.partAddress(part), length).getBytes(0, bytes, offset, length);
                offset += length;
            }
            boolean isAdmitted = socket.equals(own) || simulation.admitsAnyPort();
            long leavesNs =
                    isAdmitted ? simulation.send(new Datagram(ipv4, batch.destination(sent), bytes, socket.dscp)) : 0;
            if (leavesNs > simulation.nowNs()) {
                socket.hold(bytes.length, leavesNs);
            }
        }
        return sent;
    }

    @Override
    public void await(long timeoutNs) {
        throw new UnsupportedOperationException("nothing sleeps in a simulation");
    }

    @Override
    public void wake() {
        throw new UnsupportedOperationException("nothing sleeps in a simulation");
    }

    @Override
    public DatagramSender sender() {
        return this;
    }

    @Override
    public DatagramSender newSender() {
        return this;
    }

    @Override
    public SendSocket openSendSocket(int dscp) {
        opened.add(new SimulatedSocket(dscp));
        return opened.getLast();
    }

    @Override
    public void join(int interfaceIndex) {
        throw new UnsupportedOperationException("a simulated host is in its groups from the start");
    }

    @Override
    public void leave(int interfaceIndex) {
        throw new UnsupportedOperationException("a simulated host stays in its groups");
    }

    @Override
    public int receiveBufferLength() {
        return RECEIVE_BUFFER_LENGTH;
    }

    @Override
    public long sendErrors() {
        return 0;
    }

    @Override
    public long receiveDrops() {
        return 0;
    }

    @Override
    public void close() {
        isClosed = true;
    }

    private void onArrival(Datagram datagram) {
        if (!isClosed) {
            waiting.add(new Arrival(datagram, clock.epochNs(simulation.nowNs())));
        }
    }
}
