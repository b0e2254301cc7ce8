package dev.gyre.internal.discovery;

import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.transport.UdpAddress;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where a participant's announcements go. A named host that has not answered is probed in part each time: if it is
 * switched off, its datagrams wait for ARP in the socket's buffer, and a fleet of such hosts would fill that.
 */
final class Recipients {
    private static final int ROUNDS = 4;
    private static final int ALWAYS_PROBED = 4;

    private final List<List<Route>> byRound;

    /** Known peers are sent their own copy, since multicast may work only one way, or not at all. */
    Recipients(Network network, Collection<KnownParticipant> peers) {
        Set<UdpAddress> always = new LinkedHashSet<>(network.announceTo());
        peers.forEach(peer -> always.addAll(peer.metatrafficRoute.addresses()));
        Set<Integer> answered = always.stream().map(UdpAddress::hostKey).collect(Collectors.toSet());
        byRound = IntStream.range(0, ROUNDS)
                .mapToObj(round -> {
                    Set<UdpAddress> addresses = new LinkedHashSet<>(always);
                    for (NamedPeer host : network.egress().namedPeers()) {
                        boolean hasAnswered = answered.contains(host.address().hostKey());
                        IntStream.range(0, host.probes().size())
                                .filter(i -> hasAnswered || i < ALWAYS_PROBED || i % ROUNDS == round)
                                .forEach(i -> addresses.add(host.probes().get(i)));
                    }
                    return routesTo(addresses);
                })
                .toList();
    }

    /** An announcement always goes whole, because many vendors do not put its fragments together. */
    static List<Route> routesTo(Collection<UdpAddress> addresses) {
        return addresses.stream()
                .map(address -> new Route(List.of(address), Route.MAX_DATAGRAM_LENGTH, Router.DEFAULT_WINDOW))
                .toList();
    }

    List<Route> inRound(int round) {
        return byRound.get(Math.floorMod(round, ROUNDS));
    }
}
