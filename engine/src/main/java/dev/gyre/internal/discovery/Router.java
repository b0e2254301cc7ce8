package dev.gyre.internal.discovery;

import dev.gyre.internal.protocol.Route;
import dev.gyre.internal.transport.UdpAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses among a peer's locators, which often include addresses that cannot be reached from here. */
final class Router {
    /** Half of what Linux gives a socket by default. */
    static final int DEFAULT_WINDOW = 104 << 10;

    private static final int MIN_WINDOW = 64 << 10;
    private static final int MAX_WINDOW = 2 << 20;
    private static final int IP_AND_UDP_HEADERS = 28;
    private static final int MIN_DATAGRAM_LENGTH = 548;

    private final Network network;

    Router(Network network) {
        this.network = network;
    }

    /**
     * The route to some locators, if any can be used.
     *
     * @param sourceIpv4 the address that their participant was heard from
     * @param receiveBufferLength of the socket there, or 0 if it is unknown
     */
    Optional<Route> route(Locators locators, int sourceIpv4, int receiveBufferLength, boolean prefersMulticast) {
        List<UdpAddress> unicast = chooseUnicast(locators.unicast(), sourceIpv4);
        if ((unicast.isEmpty() || prefersMulticast)
                && network.hasMulticast()
                && !locators.multicast().isEmpty()) {
            List<UdpAddress> group = List.of(locators.multicast().getFirst());
            return Optional.of(new Route(group, maxDatagramLength(network.mtu()), DEFAULT_WINDOW));
        }
        if (unicast.isEmpty()) {
            return Optional.empty();
        }
        int mtu = network.isThisHost(unicast.getFirst().ipv4()) ? network.loopbackMtu() : network.mtu();
        int window =
                receiveBufferLength <= 0 ? DEFAULT_WINDOW : Math.clamp(receiveBufferLength / 2, MIN_WINDOW, MAX_WINDOW);
        return Optional.of(new Route(unicast, maxDatagramLength(mtu), window));
    }

    private List<UdpAddress> chooseUnicast(List<UdpAddress> addresses, int sourceIpv4) {
        // Another host's 127.0.0.1, or its container bridge, would lead back here.
        boolean isLocalPeer = network.isThisHost(sourceIpv4);
        List<UdpAddress> usable = addresses.stream()
                .filter(a -> network.isThisHost(a.ipv4()) ? isLocalPeer : !network.isLoopbackOnly())
                .sorted(Comparator.comparingInt((UdpAddress a) -> network.isThisHost(a.ipv4()) ? 0 : 1)
                        .thenComparingLong(a -> Integer.toUnsignedLong(a.ipv4() ^ sourceIpv4)))
                .limit(Route.MAX_ADDRESSES)
                .toList();
        if (usable.isEmpty()) {
            return usable;
        }
        // An address that is known to work is enough. Without one, the nearest few all get a copy.
        int best = usable.getFirst().ipv4();
        boolean isProven = best == sourceIpv4 || network.isThisHost(best);
        return isProven ? usable.stream().filter(a -> a.ipv4() == best).toList() : usable;
    }

    private static int maxDatagramLength(int mtu) {
        return Math.clamp(mtu - IP_AND_UDP_HEADERS, MIN_DATAGRAM_LENGTH, Route.MAX_DATAGRAM_LENGTH);
    }
}
