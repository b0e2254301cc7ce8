package dev.gyre.internal.agent;

import dev.gyre.GyreException;
import dev.gyre.ParticipantOptions;
import java.net.Inet4Address;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** An IPv4 address of an interface that is up. */
record Link(String name, int index, Inet4Address address, int mtu, boolean hasMulticast, boolean isPointToPoint) {
    private static final Pattern VIRTUAL = Pattern.compile("(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vbox).*");

    /** From the most likely to lead to other robots' computers to the least. */
    private static final Comparator<Link> PREFERENCE = Comparator.comparing(Link::isLoopback)
            .thenComparing(link -> VIRTUAL.matcher(link.name).matches())
            .thenComparing(Link::isPointToPoint)
            .thenComparing(link -> !link.hasMulticast)
            .thenComparing(link -> link.address.isLinkLocalAddress())
            .thenComparingInt(Link::index);

    static List<Link> all() {
        try {
            List<Link> links = new ArrayList<>();
            for (NetworkInterface face : NetworkInterface.networkInterfaces().toList()) {
                for (var address : face.inetAddresses().toList()) {
                    if (address instanceof Inet4Address ipv4 && face.isUp()) {
                        // Linux delivers multicast on loopback, though it does not flag it so.
                        boolean hasMulticast = face.supportsMulticast() || face.isLoopback();
                        links.add(new Link(
                                face.getName(),
                                face.getIndex(),
                                ipv4,
                                face.getMTU(),
                                hasMulticast,
                                face.isPointToPoint()));
                    }
                }
            }
            return links;
        } catch (SocketException e) {
            throw new GyreException(
                    "Cannot list the network interfaces (" + e.getMessage() + "): bring loopback up", e);
        }
    }

    static Link choose(List<Link> links, ParticipantOptions options) {
        List<Link> allowed = links.stream()
                .filter(link -> link.isLoopback() || !options.localhostOnly())
                .toList();
        String wanted = options.networkInterface().orElse(null);
        return allowed.stream()
                .filter(link -> wanted == null || link.isCalled(wanted))
                .min(PREFERENCE)
                .orElseThrow(() -> new GyreException(
                        wanted == null
                                ? "No network interface is up with an IPv4 address: bring loopback up"
                                : "There is no %sinterface \"%s\" that is up with an IPv4 address: choose from %s"
                                        .formatted(options.localhostOnly() ? "loopback " : "", wanted, allowed)));
    }

    boolean isLoopback() {
        return address.isLoopbackAddress();
    }

    @Override
    public String toString() {
        return name + " (" + address.getHostAddress() + ")";
    }

    private boolean isCalled(String nameOrAddress) {
        return name.equals(nameOrAddress) || address.getHostAddress().equals(nameOrAddress);
    }
}
