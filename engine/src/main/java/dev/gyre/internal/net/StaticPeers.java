package dev.gyre.internal.net;

import dev.gyre.GyreException;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.transport.UdpAddress;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the hosts that a user names into the addresses to probe. A name may not be known until the network is up. */
final class StaticPeers {
    /** Most participants name no peer, and never compile these. */
    private static final class Syntax {
        static final Pattern HOST_AND_PORT = Pattern.compile(
                "(?:(?<name>[^:\\[\\s]+)|\\[(?<bracketed>[^]\\s]+)])(?::(?<port>[0-9]{1,5}))?|(?<bare>[^\\[\\s]*:[^\\s:]*:\\S*)");
        static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.[0-9]{1,3}){3}|::1");
    }

    private static final int MAX_PORT = 0xffff;
    private static final int ANY_PORT = -1;

    private record Named(String host, int port) {
        /** Judged by name, since even looking a host up could send a packet off this one. */
        boolean isLoopback() {
            return Syntax.LOOPBACK.matcher(host).matches();
        }
    }

    private final Map<Named, InetAddress> found = new HashMap<>();
    private final Set<Named> missing = new HashSet<>();
    private final List<Named> peers;
    private final PortMapping ports;
    private final LinkRule rule;

    StaticPeers(LinkRule rule, PortMapping ports, boolean keepsToLoopback) {
        this.rule = rule;
        this.ports = ports;
        peers = rule.options().peers().stream()
                .map(peer -> parse(peer, keepsToLoopback))
                .toList();
    }

    /** The discovery ports of a host's first participants. */
    static List<UdpAddress> probes(InetAddress host, PortMapping ports, int indices) {
        return IntStream.range(0, Math.min(indices, ports.participantIndices()))
                .mapToObj(index -> new UdpAddress(host, ports.discoveryPort(index)))
                .toList();
    }

    /** Looks the hosts up, which can take long. One that is not found keeps the address that it had. */
    List<UdpAddress> resolve(boolean isLoopbackOnly, Consumer<String> onMissing) {
        List<UdpAddress> addresses = new ArrayList<>();
        for (Named peer : peers) {
            if (peer.isLoopback() || !isLoopbackOnly) {
                lookUp(peer, onMissing);
                InetAddress host = found.get(peer);
                if (host != null) {
                    addresses.addAll(
                            peer.port == ANY_PORT
                                    ? probes(host, ports, PortMapping.PROBED_INDICES)
                                    : List.of(new UdpAddress(host, peer.port)));
                }
            }
        }
        return addresses;
    }

    boolean hasMissing() {
        return !missing.isEmpty();
    }

    private void lookUp(Named peer, Consumer<String> onMissing) {
        try {
            found.put(
                    peer,
                    Stream.of(InetAddress.getAllByName(peer.host))
                            .filter(address -> (address instanceof Inet6Address)
                                    == rule.options().ipv6())
                            .findFirst()
                            .orElseThrow(UnknownHostException::new));
            missing.remove(peer);
        } catch (UnknownHostException e) {
            if (missing.add(peer)) {
                onMissing.accept("Peer %s has no %s address: check the name, or give the address"
                        .formatted(peer.host, rule.ipVersion()));
            }
        }
    }

    private static Named parse(String peer, boolean keepsToLoopback) {
        Matcher parts = Syntax.HOST_AND_PORT.matcher(peer.strip());
        int port = parts.matches() && parts.group("port") != null ? Integer.parseInt(parts.group("port")) : ANY_PORT;
        if (!parts.matches() || port == 0 || port > MAX_PORT) {
            throw new GyreException("\"" + peer + "\" is not a peer: write a host or an address, and :port if need be");
        }
        var named = new Named(
                Stream.of("name", "bracketed", "bare")
                        .map(parts::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow(),
                port);
        if (keepsToLoopback && !named.isLoopback()) {
            throw new GyreException(
                    "Peer " + peer + " cannot be reached from loopback: drop the peer, or allow the network");
        }
        return named;
    }
}
