package dev.gyre.internal.net;

import dev.gyre.Counter;
import dev.gyre.GyreException;
import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.discovery.Egress;
import dev.gyre.internal.discovery.Link;
import dev.gyre.internal.discovery.NamedPeer;
import dev.gyre.internal.discovery.Network;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.transport.UdpAddress;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a participant's sockets on the links that the rule and its peers call for, as the network changes. */
public final class Attachment {
    final LinkRule rule;
    public final Sockets sockets;
    public final boolean keepsToLoopback;

    private final Set<Integer> joined = new HashSet<>();
    private final PeerLinks peerLinks = new PeerLinks();
    private final Counters problems = new Counters();
    private final ParticipantOptions options;
    private final PortMapping ports;
    private final StaticPeers peers;
    private final boolean isSecluded;
    private volatile List<Link> chosen = List.of();
    private volatile Network network;
    private boolean hasFailedToJoin;

    /** Throws {@link GyreException}, and then has nothing open. One that is secluded probes only its named peers. */
    public Attachment(ParticipantOptions options, boolean isSecluded) {
        this.options = options;
        this.isSecluded = isSecluded;
        rule = new LinkRule(options);
        ports = new PortMapping(options.domain(), options.ipv6());
        List<Link> hostLinks = Links.all(options.ipv6());
        rule.checkNames(hostLinks, Links::exists);
        List<Link> links = rule.choose(hostLinks, List.of());
        if (links.isEmpty()) {
            throw new GyreException(
                    "No network interface is up with an " + rule.ipVersion() + " address: bring loopback up");
        }
        keepsToLoopback = rule.keepsToLoopback(hostLinks);
        peers = new StaticPeers(rule, ports, keepsToLoopback);
        List<UdpAddress> probes = peers.resolve(isLoopbackOnly(links), problem -> {
            throw new GyreException(problem);
        });
        // From a socket that is bound to loopback, the kernel itself sends nothing off the host.
        InetAddress wildcard = InetAddress.ofLiteral(options.ipv6() ? "::" : "0.0.0.0");
        // Loopback has no IPv6 multicast, and an IPv6 group's socket would take unicast from any interface.
        ParticipantOptions binding = keepsToLoopback && options.ipv6() ? options.multicast(Multicast.NONE) : options;
        sockets = Sockets.open(binding, keepsToLoopback ? links.getFirst().address() : wildcard, isSecluded);
        try {
            network = attach(links, hostLinks, probes);
        } catch (UncheckedIOException e) {
            sockets.close();
            throw new GyreException(String.valueOf(e.getMessage()), e);
        } catch (RuntimeException | Error e) {
            sockets.close();
            throw e;
        }
        if (sockets.index() >= PortMapping.PROBED_INDICES && !network.hasMulticast() && !isSecluded) {
            Log.warning("This is participant %d on its host, and without multicast other hosts look only for 0 to %d"
                    .formatted(sockets.index(), PortMapping.PROBED_INDICES - 1));
        }
        Log.debug(
                () -> "Joining domain %d on %s as participant %d".formatted(options.domain(), links, sockets.index()));
    }

    /** For any thread. */
    public Network network() {
        return network;
    }

    /** For any thread: the links that the rule gave, without those that only lead to named peers. */
    List<Link> chosen() {
        return chosen;
    }

    /** Whether a later {@link #refresh} may succeed in more, even if no interface changes. */
    boolean isIncomplete() {
        return peers.hasMissing() || hasFailedToJoin;
    }

    /** Looks at the host again, and returns the place that it has now. One thread at a time calls it. */
    Network refresh() {
        Network before = network;
        List<Link> hostLinks = Links.all(options.ipv6());
        List<Link> links = rule.choose(hostLinks, chosen);
        if (links.isEmpty()) {
            return before;
        }
        network = attach(links, hostLinks, peers.resolve(isLoopbackOnly(links), Log::warning));
        if (!network.links().equals(before.links())) {
            Log.warning("The network has changed: domain %d is now on %s, and was on %s"
                    .formatted(options.domain(), network.links(), before.links()));
        }
        return network;
    }

    private Network attach(List<Link> links, List<Link> hostLinks, List<UdpAddress> probes) {
        List<Link> multicastLinks = join(links);
        Set<UdpAddress> announceTo = new LinkedHashSet<>();
        for (Link link : multicastLinks) {
            ports.announcementGroups().forEach(group -> announceTo.add(group.via(link.outlet())));
        }
        Egress egress = egress(links, hostLinks);
        List<NamedPeer> named = new ArrayList<>();
        Map<InetAddress, List<UdpAddress>> byHost = new LinkedHashMap<>();
        for (UdpAddress probe : probes) {
            byHost.computeIfAbsent(probe.host(), _ -> new ArrayList<>()).add(probe);
        }
        byHost.forEach((host, ofHost) -> {
            if (host.isMulticastAddress() || isOfThisHost(host, hostLinks)) {
                ofHost.forEach(probe ->
                        announceTo.add(probe.via(Link.nearest(links, probe).outlet())));
            } else {
                named.add(peerLinks.locate(ofHost, egress));
            }
        });
        int discoveryPort = ports.discoveryPort(sockets.index());
        if (!isSecluded && (multicastLinks.isEmpty() || links.stream().anyMatch(Link::isLoopback))) {
            InetAddress loopback = InetAddress.ofLiteral(options.ipv6() ? "::1" : "127.0.0.1");
            announceTo.addAll(
                    StaticPeers.probes(loopback, ports, Math.max(PortMapping.PROBED_INDICES, sockets.index())));
            announceTo.remove(new UdpAddress(loopback, discoveryPort));
        }
        chosen = links;
        // A link that only leads to a named peer is announced, but its other hosts are not invited by multicast.
        Set<Link> announced = new LinkedHashSet<>(links);
        for (NamedPeer peer : named) {
            peer.link().ifPresent(announced::add);
        }
        return new Network(
                List.copyOf(announced),
                multicastLinks,
                hostLinks,
                discoveryPort,
                ports.dataPort(sockets.index()),
                List.copyOf(announceTo),
                sockets.data().receiveBufferLength(),
                egress.with(List.copyOf(named)));
    }

    private Egress egress(List<Link> links, List<Link> hostLinks) {
        Set<Link> allowed = new LinkedHashSet<>(links);
        for (Link link : hostLinks) {
            if (rule.isAllowed(link)) {
                allowed.add(link);
            }
        }
        return new Egress(
                hostLinks,
                List.copyOf(allowed),
                rule.isConfined(),
                List.of(),
                new KernelRoutes(ports.discoveryPort(0)));
    }

    /** Returns the links on which it now hears multicast. A membership outlasts a change of address. */
    private List<Link> join(List<Link> links) {
        Set<Integer> wanted = new HashSet<>();
        for (Link link : links) {
            if (link.hasMulticast() && options.multicast() != Multicast.NONE) {
                wanted.add(link.index());
            }
        }
        joined.stream().filter(index -> !wanted.contains(index)).forEach(sockets::leave);
        joined.retainAll(wanted);
        hasFailedToJoin = false;
        for (Link link : links) {
            try {
                if (wanted.contains(link.index()) && !joined.contains(link.index())) {
                    sockets.join(link.index());
                    joined.add(link.index());
                }
            } catch (UncheckedIOException e) {
                hasFailedToJoin = true;
                Log.warning(problems, Counter.ERRORS, "There is no multicast on " + link + ": " + e.getMessage());
            }
        }
        return links.stream().filter(link -> joined.contains(link.index())).toList();
    }

    private static boolean isOfThisHost(InetAddress host, List<Link> hostLinks) {
        return host.isLoopbackAddress()
                || host.isAnyLocalAddress()
                || hostLinks.stream().map(Link::address).anyMatch(host::equals);
    }

    private static boolean isLoopbackOnly(List<Link> links) {
        return links.stream().allMatch(Link::isLoopback);
    }
}
