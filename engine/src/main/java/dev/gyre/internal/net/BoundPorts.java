package dev.gyre.internal.net;

import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.discovery.Network;
import dev.gyre.internal.discovery.PortMapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells from the kernel's list of sockets which domains are in use here, even by those who never multicast. */
final class BoundPorts {
    private static final List<Path> TABLES = List.of(Path.of("/proc/net/udp"), Path.of("/proc/net/udp6"));
    private static final Pattern LOCAL_PORT = Pattern.compile("(?m)^ *\\d+: \\p{XDigit}+:(\\p{XDigit}{4}) ");

    /** More would let two unrelated sockets pass for a participant too often. */
    private static final int INSPECTED_INDICES = 10;

    private BoundPorts() {}

    static Set<Integer> domainsOfOthers(ParticipantOptions options, Network own) {
        Collection<Integer> ports = new ArrayList<>();
        TABLES.forEach(table -> ports.addAll(portsIn(table)));
        // A socket of the participant's own takes away one entry, since a group's port is shared.
        ports.remove(own.dataAddress().port());
        if (options.multicast() == Multicast.ALL) {
            ports.remove(new PortMapping(options.domain()).dataGroup().port());
        }
        return domainsOf(Set.copyOf(ports));
    }

    /** Any socket may happen to have a domain's port. A participant has two in a row, for discovery and for data. */
    static Set<Integer> domainsOf(Set<Integer> ports) {
        return IntStream.rangeClosed(0, ParticipantOptions.MAX_DOMAIN)
                .filter(domain -> discoveryPorts(new PortMapping(domain))
                        .anyMatch(port -> ports.contains(port) && ports.contains(port + 1)))
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static IntStream discoveryPorts(PortMapping ports) {
        return IntStream.concat(
                IntStream.of(ports.discoveryGroup().port()),
                IntStream.range(0, INSPECTED_INDICES).map(ports::discoveryPort));
    }

    private static List<Integer> portsIn(Path table) {
        try {
            return LOCAL_PORT
                    .matcher(Files.readString(table))
                    .results()
                    .map(port -> Integer.parseInt(port.group(1), 16))
                    .toList();
        } catch (IOException notLinuxOrNoIpv6) {
            return List.of();
        }
    }
}
