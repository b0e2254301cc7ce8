package dev.gyre.internal.discovery;

import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.transport.UdpAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where a participant's announcements go. A named host that has not answered is probed in part each time: if it is
 * switched off, its datagrams wait for ARP in the socket's buffer, and a fleet of such hosts would fill that.
 */
final class Recipients {
    private static final int ROUNDS = 4;
    private static final int ALWAYS_PROBED = 4;

    private final List<List<Route>> byRound = new ArrayList<>(ROUNDS);

    /** Known peers are sent their own copy, since multicast may work only one way, or not at all. */
    Recipients(Network network, Collection<KnownParticipant> peers) {
        Set<UdpAddress> always = new LinkedHashSet<>(network.announceTo());
        peers.forEach(peer -> always.addAll(peer.metatrafficRoute.addresses()));
        Set<Integer> answered = new HashSet<>();
        for (UdpAddress address : always) {
            answered.add(address.hostKey());
        }
        for (int round = 0; round < ROUNDS; round++) {
            Set<UdpAddress> addresses = new LinkedHashSet<>(always);
            for (NamedPeer host : network.egress().namedPeers()) {
                boolean hasAnswered = answered.contains(host.address().hostKey());
                for (int i = 0; i < host.probes().size(); i++) {
                    if (hasAnswered || i < ALWAYS_PROBED || i % ROUNDS == round) {
                        addresses.add(host.probes().get(i));
                    }
                }
            }
            byRound.add(routesTo(addresses));
        }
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
