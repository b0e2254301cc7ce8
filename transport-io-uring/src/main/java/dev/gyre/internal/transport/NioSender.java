package dev.gyre.internal.transport;

import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.BufferUtil;
import org.jspecify.annotations.Nullable;

/** Copies each datagram together and sends it by itself: an unconnected channel can neither gather nor batch. */
final class NioSender implements RangeSender {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(DatagramBatch.MAX_DATAGRAM_LENGTH);
    private final long address = BufferUtil.address(bytes);
    private final NioSendSocket own;
    private final AtomicLong errors;
    private boolean closed;

    /** The destination whose route was last checked, within this batch. */
    private @Nullable UdpAddress routed;

    NioSender(DatagramChannel channel, NioMulticast multicast, AtomicLong errors) {
        this.own = new NioSendSocket(channel, multicast);
        this.errors = errors;
    }

    @Override
    public int send(DatagramBatch batch, int from, int end) {
        if (closed || !own.channel().isOpen()) {
            throw new IllegalStateException("the sender is closed");
        }
        routed = null;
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
        NioSendSocket through =
                batch.socket() instanceof NioSendSocket other && other.channel().isOpen() && !destination.isLocal()
                        ? other
                        : own;
        try {
            if (outlet != null && destination.host().isMulticastAddress()) {
                return through.multicast().send(bytes, destination, outlet) == length;
            }
            if (outlet != null && !destination.equals(routed)) {
                checkRoute(destination, outlet);
                routed = destination;
            }
            return through.channel().send(bytes, destination.socketAddress()) == length;
        } catch (IOException e) {
            errors.incrementAndGet();
            return true;
        }
    }

    /**
     * The JDK cannot tie unicast to an interface, so this asks which one the kernel would take now. Connecting a UDP
     * socket sends nothing, and gives it the source address of its route.
     */
    private static void checkRoute(UdpAddress destination, Outlet outlet) throws IOException {
        var family = destination.isIpv6() ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
        try (DatagramChannel probe = DatagramChannel.open(family)) {
            probe.configureBlocking(false); // An interrupt would close a blocking one.
            InetAddress source =
                    probe.connect(destination.socketAddress()).socket().getLocalAddress();
            if (!source.equals(outlet.address())
                    && NioMulticast.device(outlet.index()).inetAddresses().noneMatch(source::equals)) {
                throw new SocketException("the route leaves by another interface");
            }
        }
    }
}
