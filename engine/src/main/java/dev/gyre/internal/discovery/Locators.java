package dev.gyre.internal.discovery;

import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Where an entity can be reached by UDP. Locators of other kinds are left out. */
record Locators(List<UdpAddress> unicast, List<UdpAddress> multicast) {
    static final Locators NONE = new Locators(List.of(), List.of());

    private static final int MAX_PORT = 0xffff;

    static Locators of(List<Link> links, int port, List<UdpAddress> groups) {
        return new Locators(links.stream().map(link -> link.at(port)).toList(), groups);
    }

    static Locators read(ParameterList parameters, int unicastId, int multicastId) {
        return new Locators(read(parameters, unicastId, false), read(parameters, multicastId, true));
    }

    boolean isEmpty() {
        return unicast.isEmpty() && multicast.isEmpty();
    }

    /** With only some of the unicast addresses. */
    Locators keep(Predicate<InetAddress> isKept) {
        return new Locators(
                unicast.stream().filter(address -> isKept.test(address.host())).toList(), multicast);
    }

    void writeUnicast(ParameterListWriter out, int unicastId) {
        unicast.forEach(address -> write(out.parameter(unicastId), address));
    }

    void write(ParameterListWriter out, int unicastId, int multicastId) {
        writeUnicast(out, unicastId);
        multicast.forEach(address -> write(out.parameter(multicastId), address));
    }

    private static List<UdpAddress> read(ParameterList parameters, int parameterId, boolean isMulticast) {
        Set<UdpAddress> addresses = new LinkedHashSet<>();
        for (ParameterValue value : parameters.all(parameterId)) {
            read(value)
                    .filter(address -> address.host().isMulticastAddress() == isMulticast)
                    .ifPresent(addresses::add);
        }
        return List.copyOf(addresses);
    }

    private static Optional<UdpAddress> read(ParameterValue value) {
        int kind = value.readInt();
        int port = value.readInt();
        long high = value.readOctets8();
        long low = value.readOctets8();
        if (port <= 0 || port > MAX_PORT) {
            return Optional.empty();
        }
        Optional<UdpAddress> address = switch (kind) {
            case Rtps.LOCATOR_KIND_UDP_V4 -> Optional.of(UdpAddress.of((int) low, port));
            case Rtps.LOCATOR_KIND_UDP_V6 -> Optional.of(UdpAddress.of(high, low, 0, port));
            default -> Optional.empty();
        };
        return address.filter(usable -> usable.high() != 0 || usable.low() != 0);
    }

    private static void write(ParameterListWriter out, UdpAddress address) {
        out.putInt(address.isIpv6() ? Rtps.LOCATOR_KIND_UDP_V6 : Rtps.LOCATOR_KIND_UDP_V4)
                .putInt(address.port())
                .putOctets8(address.high())
                .putOctets8(address.low());
    }
}
