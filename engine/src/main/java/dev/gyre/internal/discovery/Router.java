package dev.gyre.internal.discovery;

import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.transport.UdpAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;

/** Chooses among a peer's locators, which often include addresses that cannot be reached from here. */
final class Router {
    /** Half of what Linux gives a socket by default. */
    static final int DEFAULT_WINDOW = 104 << 10;

    private static final int MIN_WINDOW = 64 << 10;
    private static final int MAX_WINDOW = 2 << 20;
    private static final int IPV4_AND_UDP_HEADERS = 28;
    private static final int IPV6_AND_UDP_HEADERS = 48;
    private static final int MIN_DATAGRAM_LENGTH = 548;
    private static final int MAX_FORMER_ADDRESSES = 256;

    /** Each can cost a question to the kernel. */
    private static final int MAX_CONSIDERED_ADDRESSES = 16;

    /** An address as it is sent to, and the link that leads there or is taken to. */
    private record Hop(UdpAddress address, Link link) {}

    /** What a peer on this host may still announce, if it does not follow changes. */
    private final SequencedSet<Integer> formerKeys = new LinkedHashSet<>();

    private final boolean isIpv6;
    private Network network;
    private Set<Integer> hostKeys;

    Router(Network network) {
        this.network = network;
        this.hostKeys = network.hostKeys();
        this.isIpv6 = network.isIpv6();
    }

    void onChanged(Network changed) {
        formerKeys.addAll(hostKeys);
        network = changed;
        hostKeys = changed.hostKeys();
        formerKeys.removeAll(hostKeys);
        while (formerKeys.size() > MAX_FORMER_ADDRESSES) {
            formerKeys.removeFirst();
        }
    }

    Origin originOf(int sourceKey, boolean isGyre) {
        return new Origin(sourceKey, isThisHost(sourceKey), isGyre, isTunnelled(sourceKey));
    }

    /** A named peer may also be heard outside its tunnel, and is then recognised by the addresses that it announces. */
    Origin originOf(int sourceKey, ParticipantAnnouncement announcement) {
        int hostKey = announcement.metatraffic().unicast().stream()
                .map(UdpAddress::hostKey)
                .filter(key -> !isThisHost(sourceKey) && isTunnelled(key))
                .findFirst()
                .orElse(sourceKey);
        return originOf(hostKey, Vendors.isGyre(announcement));
    }

    boolean isTunnelled(int hostKey) {
        return network.egress().isTunnelled(hostKey);
    }

    /** Whether the routes to a participant name links of this host, and so go stale when those change. */
    boolean dependsOnLinks(Origin origin) {
        return origin.isLocal() || origin.isTunnelled() || network.egress().isConfined();
    }

    /**
     * The route to some locators, if any can be used.
     *
     * @param receiveBufferLength of the socket there, or 0 if it is unknown
     */
    Optional<Route> route(Locators locators, Origin origin, int receiveBufferLength, boolean prefersMulticast) {
        if (locators.isEmpty()) {
            return Optional.empty();
        }
        List<UdpAddress> offered = atNamedAddress(ofOwnVersion(locators.unicast()), origin);
        List<Hop> hops = chooseUnicast(offered, origin);
        List<UdpAddress> groups = ofOwnVersion(locators.multicast());
        boolean mayMulticast = network.hasMulticast() && !groups.isEmpty() && !origin.isTunnelled();
        if (hops.isEmpty()) {
            boolean isBarred = !offered.isEmpty() && network.egress().isConfined() && !origin.isLocal();
            return mayMulticast && !isBarred
                    ? Optional.of(routeToGroup(groups, network.multicastLinks().getFirst()))
                    : Optional.empty();
        }
        Hop best = hops.getFirst();
        if (mayMulticast && prefersMulticast && network.multicastLinks().contains(best.link)) {
            return Optional.of(routeToGroup(groups, best.link));
        }
        Link link = network.loopback()
                .filter(_ -> isThisHost(best.address.hostKey()))
                .orElse(best.link);
        int window =
                receiveBufferLength <= 0 ? DEFAULT_WINDOW : Math.clamp(receiveBufferLength / 2, MIN_WINDOW, MAX_WINDOW);
        return Optional.of(new Route(hops.stream().map(Hop::address).toList(), maxDatagramLength(link), window));
    }

    private Route routeToGroup(List<UdpAddress> groups, Link link) {
        return new Route(List.of(groups.getFirst().via(link.outlet())), maxDatagramLength(link), DEFAULT_WINDOW);
    }

    /** Gyre listens on every address, whichever it announces. A peer in a tunnel is tried there or nowhere. */
    private List<UdpAddress> atNamedAddress(List<UdpAddress> addresses, Origin origin) {
        Optional<NamedPeer> named = network.egress().named(origin.hostKey());
        if (!origin.isTunnelled() && !(origin.isGyre() && named.isPresent())) {
            return addresses;
        }
        return named.stream()
                .flatMap(peer -> addresses.stream()
                        .map(address -> new UdpAddress(peer.address().host(), address.port())))
                .toList();
    }

    private List<Hop> chooseUnicast(List<UdpAddress> addresses, Origin origin) {
        // Another host's 127.0.0.1, or its container bridge, would lead back here.
        List<Hop> usable = addresses.stream()
                .map(address -> origin.isLocal() ? overLoopback(address, origin) : address)
                .filter(address -> isThisHost(address.hostKey()) ? origin.isLocal() : !network.isLoopbackOnly())
                .distinct()
                .sorted((a, b) -> Long.compare(rank(a, origin), rank(b, origin)))
                .limit(MAX_CONSIDERED_ADDRESSES)
                .flatMap(address -> hopTo(address).stream())
                .limit(Route.MAX_ADDRESSES)
                .toList();
        if (usable.isEmpty()) {
            return usable;
        }
        // An address that is known to work is enough. Without one, the nearest few all get a copy.
        int best = usable.getFirst().address.hostKey();
        boolean isProven = best == origin.hostKey() || isThisHost(best);
        return isProven
                ? usable.stream().filter(hop -> hop.address.hostKey() == best).toList()
                : usable;
    }

    /** Empty if no link that is allowed leads there. */
    private Optional<Hop> hopTo(UdpAddress address) {
        Link nearest = Link.nearest(network.links(), address);
        UdpAddress scoped = address.via(nearest.outlet());
        if (isThisHost(address.hostKey())) {
            return Optional.of(new Hop(scoped.asLocal(), nearest));
        }
        Egress egress = network.egress();
        return egress.linkTo(scoped)
                .map(link -> new Hop(egress.through(link, address), link))
                .or(() -> egress.needsLink(address) ? Optional.empty() : Optional.of(new Hop(scoped, nearest)));
    }

    /** Local traffic must not need an outside link. Gyre always listens on loopback, and other vendors mostly do. */
    private UdpAddress overLoopback(UdpAddress address, Origin origin) {
        boolean isMoved = origin.isGyre() || formerKeys.contains(address.hostKey());
        return network.loopback()
                .filter(_ -> isMoved && !address.host().isLoopbackAddress())
                .map(loopback -> loopback.at(address.port()))
                .orElse(address);
    }

    /** This host's addresses come first, and then the nearest. */
    private long rank(UdpAddress address, Origin origin) {
        return distance(address, origin) + (isThisHost(address.hostKey()) ? Long.MIN_VALUE : 0);
    }

    /** An IPv6 key tells only whether it is the same address, so the others go by their nearness to this host's. */
    private long distance(UdpAddress address, Origin origin) {
        if (!isIpv6 || address.hostKey() == origin.hostKey()) {
            return Integer.toUnsignedLong(address.hostKey() ^ origin.hostKey());
        }
        return 1L
                + 2 * Long.SIZE
                - Link.commonBits(Link.nearest(network.links(), address).at(0), address);
    }

    private List<UdpAddress> ofOwnVersion(List<UdpAddress> addresses) {
        return addresses.stream().filter(address -> address.isIpv6() == isIpv6).toList();
    }

    private boolean isThisHost(int hostKey) {
        return hostKeys.contains(hostKey) || network.isLoopback(hostKey);
    }

    private int maxDatagramLength(Link link) {
        int headers = isIpv6 ? IPV6_AND_UDP_HEADERS : IPV4_AND_UDP_HEADERS;
        return Math.clamp(link.mtu() - headers, MIN_DATAGRAM_LENGTH, Route.MAX_DATAGRAM_LENGTH);
    }
}
