package dev.gyre.internal.discovery;

import dev.gyre.internal.transport.Outlet;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An address of an interface that is up. */
public record Link(
        String name,
        int index,
        InetAddress address,
        int prefixLength,
        int mtu,
        boolean hasMulticast,
        boolean isPointToPoint) {
    private static final Pattern TUNNEL_NAME = Pattern.compile("(wg|tun|tap|zt|tailscale).*");
    private static final Pattern CELLULAR_NAME = Pattern.compile("(ww|rmnet).*");

    public boolean isLoopback() {
        return address.isLoopbackAddress();
    }

    /** Whether it looks like a VPN's. A cellular modem has the same flags, and only its name tells it apart. */
    public boolean isTunnel() {
        return TUNNEL_NAME.matcher(name).matches()
                || ((isPointToPoint || !hasMulticast)
                        && !isLoopback()
                        && !CELLULAR_NAME.matcher(name).matches());
    }

    /** By its address, its name, or a pattern for its name as in the shell. */
    public boolean isCalled(String text) {
        try {
            return address.equals(InetAddress.ofLiteral(text)) || name.equals(text);
        } catch (IllegalArgumentException notAnAddress) {
            return Partitions.match(text, name);
        }
    }

    public UdpAddress at(int port) {
        return new UdpAddress(address, port);
    }

    public Outlet outlet() {
        return new Outlet(index, address);
    }

    /** Whether an address is on its subnet. */
    boolean leadsTo(UdpAddress other) {
        int hostBits = address.getAddress().length * Byte.SIZE - prefixLength;
        return commonBits(at(0), other) >= 2 * Long.SIZE - hostBits;
    }

    /** The first on whose subnet an address is. */
    static Optional<Link> leadingTo(List<Link> links, UdpAddress other) {
        return links.stream().filter(link -> link.leadsTo(other)).findFirst();
    }

    /** The one whose address has the most leading bits in common with another. */
    public static Link nearest(List<Link> links, UdpAddress other) {
        Link nearest = links.getFirst();
        for (Link link : links) {
            if (commonBits(link.at(0), other) > commonBits(nearest.at(0), other)) {
                nearest = link;
            }
        }
        return nearest;
    }

    static int commonBits(UdpAddress one, UdpAddress other) {
        return one.high() == other.high()
                ? Long.SIZE + Long.numberOfLeadingZeros(one.low() ^ other.low())
                : Long.numberOfLeadingZeros(one.high() ^ other.high());
    }

    @Override
    public String toString() {
        return name + " (" + address.getHostAddress().replaceFirst("%.*", "") + ")";
    }
}
