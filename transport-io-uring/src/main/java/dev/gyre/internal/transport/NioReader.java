package dev.gyre.internal.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Reads one channel. The JDK allocates an address whenever a datagram's source differs from the last one's. */
final class NioReader implements SocketPoller.Source {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(ReceiveBuffers.PAYLOAD_LENGTH);
    private final UnsafeBuffer view = new UnsafeBuffer(bytes);
    private final DatagramChannel channel;
    private @Nullable InetSocketAddress lastSource;
    private int sourceKey;

    NioReader(DatagramChannel channel) {
        this.channel = channel;
    }

    @Override
    public int read(DatagramHandler handler, int limit) {
        int datagrams = 0;
        try {
            while (datagrams < limit && channel.receive(bytes.clear()) instanceof InetSocketAddress source) {
                if (!source.equals(lastSource)) {
                    lastSource = source;
                    sourceKey = new UdpAddress(source.getAddress(), 0).hostKey();
                }
                handler.onArrival(DatagramHandler.NO_STAMP);
                handler.onDatagram(view, 0, bytes.position(), sourceKey);
                datagrams++;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot receive: " + e.getMessage(), e);
        }
        return datagrams;
    }
}
