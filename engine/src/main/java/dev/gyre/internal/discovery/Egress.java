package dev.gyre.internal.discovery;

import dev.gyre.internal.transport.UdpAddress;
import java.util.List;
import java.util.Optional;

/**
 * Decides by which link unicast to another host leaves. That is usually left to the kernel. But when a link goes, the
 * kernel takes the default route, so an address is tied to its link if that is a tunnel or the user has chosen the links.
 *
 * @param hostLinks all that this host has
 * @param allowedLinks those that the options allow, the ones in use first
 * @param isConfined whether the options name or exclude interfaces
 */
public record Egress(
        List<Link> hostLinks,
        List<Link> allowedLinks,
        boolean isConfined,
        List<NamedPeer> namedPeers,
        RoutingTable routes) {
    /** For a participant that names no interface and no peer. */
    static Egress unrestricted(List<Link> hostLinks) {
        return new Egress(hostLinks, hostLinks, false, List.of(), RoutingTable.EMPTY);
    }

    public Egress with(List<NamedPeer> peers) {
        return new Egress(hostLinks, allowedLinks, isConfined, peers, routes);
    }

    /** The allowed link that the kernel would send by, or else one on whose subnet the address is. */
    public Optional<Link> lookUp(UdpAddress address) {
        return routes.sourceFor(address.host())
                .flatMap(source -> hostLinks.stream()
                        .filter(link -> link.address().equals(source))
                        .findFirst())
                .flatMap(this::allowedLike)
                .or(() -> Link.leadingTo(allowedLinks, address));
    }

    /** An address as it is sent to by a link. */
    public UdpAddress through(Link link, UdpAddress address) {
        return isConfined || link.isTunnel() ? address.onlyVia(link.outlet()) : address.via(link.outlet());
    }

    Optional<NamedPeer> named(int hostKey) {
        for (NamedPeer peer : namedPeers) {
            if (peer.address().hostKey() == hostKey) {
                return Optional.of(peer);
            }
        }
        return Optional.empty();
    }

    /** The link to an address. The kernel is asked only where the answer can keep a datagram off another link. */
    Optional<Link> linkTo(UdpAddress address) {
        Optional<NamedPeer> named = named(address.hostKey());
        if (named.isPresent()) {
            return named.orElseThrow().link();
        }
        return isConfined || hostLinks.stream().anyMatch(link -> link.isTunnel() && link.leadsTo(address))
                ? lookUp(address)
                : Optional.empty();
    }

    /** Whether an address must not be sent to while it has no {@linkplain #linkTo link}. */
    boolean needsLink(UdpAddress address) {
        return isConfined || isTunnelled(address.hostKey());
    }

    boolean isTunnelled(int hostKey) {
        return named(hostKey).filter(NamedPeer::isTunnelled).isPresent();
    }

    /** An interface can have several addresses on a subnet, and the one that is announced already should serve. */
    private Optional<Link> allowedLike(Link routed) {
        List<Link> ofInterface = allowedLinks.stream()
                .filter(link -> link.index() == routed.index())
                .toList();
        return Link.leadingTo(ofInterface, routed.at(0))
                .or(() -> ofInterface.stream().findFirst());
    }
}
