package dev.gyre.internal.net;

import dev.gyre.internal.discovery.Egress;
import dev.gyre.internal.discovery.Link;
import dev.gyre.internal.discovery.NamedPeer;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the link to each named peer. It remembers which were in a tunnel, whose place the default route must not take. */
final class PeerLinks {
    private final Set<InetAddress> tunnelled = new HashSet<>();
    private final Set<InetAddress> barred = new HashSet<>();

    /** The probes are those of one other host. */
    NamedPeer locate(List<UdpAddress> probes, Egress egress) {
        Link nearest = Link.nearest(egress.allowedLinks(), probes.getFirst());
        UdpAddress address = probes.getFirst().via(nearest.outlet());
        InetAddress host = address.host();
        Optional<Link> routed = egress.lookUp(address);
        if (routed.filter(Link::isTunnel).isPresent()) {
            tunnelled.add(host);
        }
        boolean isTunnelled = tunnelled.contains(host);
        Optional<Link> link = routed.filter(found -> found.isTunnel() || !isTunnelled);
        if (link.isEmpty() && (isTunnelled || egress.isConfined())) {
            var peer = new NamedPeer(address, link, isTunnelled, List.of());
            if (barred.add(host)) {
                Log.warning(describe(peer));
            }
            return peer;
        }
        barred.remove(host);
        return new NamedPeer(
                address,
                link,
                isTunnelled,
                probes.stream()
                        .map(probe -> link.map(found -> egress.through(found, probe))
                                .orElseGet(() -> probe.via(nearest.outlet())))
                        .toList());
    }

    static String describe(NamedPeer peer) {
        String name = "Peer " + peer.address().host().getHostAddress();
        if (peer.link().isPresent()) {
            return name + " is reached through " + peer.link().orElseThrow() + ".";
        }
        if (peer.isTunnelled()) {
            return name + " is sent nothing until its tunnel is up again.";
        }
        return peer.probes().isEmpty()
                ? name + " is sent nothing, because no allowed interface has the route to it."
                : name + " has no route.";
    }
}
