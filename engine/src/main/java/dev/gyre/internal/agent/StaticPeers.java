package dev.gyre.internal.agent;

import dev.gyre.GyreException;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.transport.UdpAddress;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns the hosts that a user names into the addresses to probe. */
final class StaticPeers {
    private static final Pattern HOST_AND_PORT = Pattern.compile("([^:\\s]+)(?::([0-9]{1,5}))?");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.[0-9]{1,3}){3}");
    private static final int MAX_PORT = 0xffff;

    private StaticPeers() {}

    static List<UdpAddress> resolve(String peer, PortMapping ports, boolean isLoopbackOnly) {
        Matcher parts = HOST_AND_PORT.matcher(peer.strip());
        int port = parts.matches() && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : -1;
        if (!parts.matches() || port == 0 || port > MAX_PORT) {
            throw new GyreException(
                    "\"" + peer + "\" is not a peer: write a host or an IPv4 address, and :port if need be");
        }
        // Checked by name, since even looking a host up could send a packet off this one.
        if (isLoopbackOnly && !LOOPBACK.matcher(parts.group(1)).matches()) {
            throw new GyreException(
                    "Peer " + peer + " cannot be reached from loopback: drop the peer, or allow the network");
        }
        Inet4Address host = lookUp(parts.group(1));
        return port > 0 ? List.of(new UdpAddress(host, port)) : probes(host, ports, PortMapping.MAX_PROBED_INDEX + 1);
    }

    /** The discovery ports of a host's first participants. */
    static List<UdpAddress> probes(Inet4Address host, PortMapping ports, int indices) {
        return IntStream.range(0, Math.min(indices, ports.participantIndices()))
                .mapToObj(index -> new UdpAddress(host, ports.discoveryPort(index)))
                .toList();
    }

    private static Inet4Address lookUp(String host) {
        try {
            return Arrays.stream(InetAddress.getAllByName(host))
                    .filter(Inet4Address.class::isInstance)
                    .map(Inet4Address.class::cast)
                    .findFirst()
                    .orElseThrow(UnknownHostException::new);
        } catch (UnknownHostException e) {
            throw new GyreException("Peer " + host + " has no IPv4 address: check the name, or give the address", e);
        }
    }
}
