package dev.gyre.internal.transport;

import java.io.IOException;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.BufferUtil;
import org.agrona.collections.Int2ObjectHashMap;

/** Copies each datagram together and sends it by itself: an unconnected channel can neither gather nor batch. */
final class NioSender implements RangeSender {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(DatagramBatch.MAX_DATAGRAM_LENGTH);
    private final long address = BufferUtil.address(bytes);
    private final Int2ObjectHashMap<NetworkInterface> devices = new Int2ObjectHashMap<>();
    private final DatagramChannel channel;
    private final NioMulticast multicast;
    private final AtomicLong errors;
    private boolean closed;

    NioSender(DatagramChannel channel, NioMulticast multicast, AtomicLong errors) {
        this.channel = channel;
        this.multicast = multicast;
        this.errors = errors;
    }

    @Override
    public int send(DatagramBatch batch, int from, int end) {
        if (closed || !channel.isOpen()) {
            throw new IllegalStateException("the sender is closed");
        }
        int done = from;
        while (done < end && sendOrDrop(batch, done)) {
            done++;
        }
        return done;
    }

    @Override
    public void close() {
        closed = true;
    }

    private boolean sendOrDrop(DatagramBatch batch, int datagram) {
        int length = batch.length(datagram);
        if (length > bytes.capacity()) {
            errors.incrementAndGet();
            return true;
        }
        batch.gather(datagram, address);
        bytes.clear().limit(length);
        UdpAddress destination = batch.destination(datagram);
        Outlet outlet = destination.outlet();
        try {
            if (outlet != null && destination.host().isMulticastAddress()) {
                return multicast.send(bytes, destination, outlet) == length;
            }
            if (outlet != null) {
                checkUp(outlet);
            }
            return channel.send(bytes, destination.socketAddress()) == length;
        } catch (IOException e) {
            errors.incrementAndGet();
            return true;
        }
    }

    /** The JDK cannot tie unicast to an interface, and while that is down the kernel would take another route. */
    private void checkUp(Outlet outlet) throws SocketException {
        NetworkInterface device = devices.get(outlet.index());
        if (device == null) {
            device = NioMulticast.device(outlet.index());
            devices.put(outlet.index(), device);
        }
        if (!device.isUp()) {
            throw new SocketException("the interface is down");
        }
    }
}
