package dev.gyre.internal.net;

import dev.gyre.internal.discovery.RoutingTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.util.Optional;

/** Asks the kernel for a route by connecting a UDP socket, which sends nothing and heeds policy routing too. */
record KernelRoutes(int port) implements RoutingTable {
    @Override
    public Optional<InetAddress> sourceFor(InetAddress destination) {
        var family = destination instanceof Inet6Address ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
        try (DatagramChannel channel = DatagramChannel.open(family)) {
            channel.configureBlocking(false); // An interrupt would close a blocking one.
            return sourceOf(channel, destination);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot look up the route to " + destination.getHostAddress() + ": " + e, e);
        }
    }

    private Optional<InetAddress> sourceOf(DatagramChannel channel, InetAddress destination) throws IOException {
        try {
            channel.connect(new InetSocketAddress(destination, port));
            return Optional.of(channel.socket().getLocalAddress());
        } catch (SocketException noRoute) {
            return Optional.empty();
        }
    }
}
