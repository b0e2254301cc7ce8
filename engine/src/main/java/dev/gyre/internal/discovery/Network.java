package dev.gyre.internal.discovery;

import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A participant's place on the network, until an interface, an address or a route changes.
 *
 * @param links those that it advertises, the best first; never empty
 * @param multicastLinks those of them on which it multicasts
 * @param hostLinks all that this host has of their IP version
 * @param announceTo the multicast groups and the ports to probe on this host, which get every announcement
 * @param receiveBufferLength of the data socket
 */
public record Network(
        List<Link> links,
        List<Link> multicastLinks,
        List<Link> hostLinks,
        int discoveryPort,
        int dataPort,
        List<UdpAddress> announceTo,
        int receiveBufferLength,
        Egress egress) {
    private static final int IPV4_LOOPBACK_NETWORK = 127;

    /** For a participant that names no interface and no peer. */
    public Network(
            List<Link> links,
            List<Link> multicastLinks,
            List<Link> hostLinks,
            int discoveryPort,
            int dataPort,
            List<UdpAddress> announceTo,
            int receiveBufferLength) {
        this(
                links,
                multicastLinks,
                hostLinks,
                discoveryPort,
                dataPort,
                announceTo,
                receiveBufferLength,
                Egress.unrestricted(hostLinks));
    }

    /** Where it takes samples on its best link. */
    public UdpAddress dataAddress() {
        return links.getFirst().at(dataPort);
    }

    public UdpAddress discoveryAddress() {
        return links.getFirst().at(discoveryPort);
    }

    public boolean hasMulticast() {
        return !multicastLinks.isEmpty();
    }

    public boolean isLoopbackOnly() {
        return links.stream().allMatch(Link::isLoopback);
    }

    boolean isIpv6() {
        return dataAddress().isIpv6();
    }

    Optional<Link> loopback() {
        return hostLinks.stream().filter(Link::isLoopback).findFirst();
    }

    /** The addresses by which other hosts know it. */
    Set<InetAddress> outsideAddresses() {
        return links.stream()
                .filter(link -> !link.isLoopback())
                .map(Link::address)
                .collect(Collectors.toSet());
    }

    /** The one link whose address a neighbour is offered, or empty if the neighbour is offered them all. */
    Optional<Link> linkOfferedTo(UdpAddress neighbour) {
        return links.stream()
                .filter(link -> neighbour.leavesBy(link.index(), link.address()))
                .findFirst()
                .or(() -> egress.named(neighbour.hostKey()).flatMap(NamedPeer::link))
                .or(() -> Link.leadingTo(links, neighbour))
                .filter(links::contains);
    }

    /** Each takes a {@link UdpAddress#hostKey()}. */
    boolean isLoopback(int hostKey) {
        return isIpv6()
                ? loopback().filter(link -> link.at(0).hostKey() == hostKey).isPresent()
                : hostKey >>> 24 == IPV4_LOOPBACK_NETWORK;
    }

    Set<Integer> hostKeys() {
        return Set.copyOf(hostLinks.stream().map(link -> link.at(0).hostKey()).toList());
    }
}
