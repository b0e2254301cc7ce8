package dev.gyre.internal.rtps;

import dev.gyre.internal.transport.SendSocket;
import dev.gyre.internal.transport.UdpAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach some endpoints.
 *
 * @param addresses where each datagram goes: usually one place, and {@link #MAX_ADDRESSES} at most
 * @param maxDatagramLength the longest datagram that needs no IP fragmentation
 * @param window the bytes that the receiver's socket can be trusted to hold
 * @param socket what its datagrams leave by, or null for the participant's own
 */
public record Route(
        List<UdpAddress> addresses,
        int maxDatagramLength,
        int window,
        @Nullable SendSocket socket) {
    public static final int MAX_ADDRESSES = 4;

    /** Fits both UDP's limit and Fast DDS's receive buffers. */
    public static final int MAX_DATAGRAM_LENGTH = 64_000;

    public Route(List<UdpAddress> addresses, int maxDatagramLength, int window) {
        this(addresses, maxDatagramLength, window, null);
    }

    public Route through(SendSocket other) {
        return new Route(addresses, maxDatagramLength, window, other);
    }

    /** Whether its datagrams stay on this host. A group's do if it is reached by loopback, whose datagrams are longest. */
    public boolean isLocal() {
        return addresses.getFirst().isLocal() || (isMulticast() && maxDatagramLength == MAX_DATAGRAM_LENGTH);
    }

    public boolean isMulticast() {
        return addresses.stream().anyMatch(address -> address.host().isMulticastAddress());
    }

    /** Of a route to a Gyre participant's data socket. By the standard mapping, discovery's port is the one before. */
    public Route toDiscoverySocket() {
        return new Route(
                addresses.stream()
                        .map(address -> address.withPort(address.port() - 1))
                        .toList(),
                maxDatagramLength,
                window);
    }

    public Route to(UdpAddress address) {
        return new Route(List.of(address), maxDatagramLength, window);
    }
}
