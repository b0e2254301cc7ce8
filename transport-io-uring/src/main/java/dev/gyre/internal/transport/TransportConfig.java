package dev.gyre.internal.transport;

import java.net.Inet4Address;
import org.jspecify.annotations.Nullable;

/**
 * The sockets of a {@link Transport}.
 *
 * @param unicast where the unicast socket is bound, exclusively; the host may be the wildcard
 * @param multicast the group to hear and to send to, if any
 * @param socketBufferLength the receive and send buffer to ask the kernel for
 * @param bulk whether the traffic is heavy enough to spend memory on: discovery's is not
 */
public record TransportConfig(UdpAddress unicast, @Nullable Multicast multicast, int socketBufferLength, boolean bulk) {
    /** A group, whose port is shared with other sockets, on the interface that has the given address and no other. */
    public record Multicast(UdpAddress group, Inet4Address interfaceAddress) {}
}
