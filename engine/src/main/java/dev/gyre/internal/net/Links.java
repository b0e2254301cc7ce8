package dev.gyre.internal.net;

import dev.gyre.GyreException;
import dev.gyre.internal.discovery.Link;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** This host's interfaces, as they are now. */
final class Links {
    private static final Path DEVICES = Path.of("/proc/net/dev");

    private Links() {}

    /** One for each address of an IP version. */
    static List<Link> all(boolean isIpv6) {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(face -> of(face, isIpv6).stream())
                    .toList();
        } catch (SocketException e) {
            // The JDK reports an empty list as a failure, and only its words tell the two apart.
            var fix = "No network interfaces configured".equals(e.getMessage()) ? ": bring loopback up" : "";
            throw new GyreException("Cannot list the network interfaces (" + e.getMessage() + ")" + fix, e);
        }
    }

    /** The JDK does not list an interface that has no address yet. */
    static boolean exists(String name) {
        try {
            return NetworkInterface.getByName(name) != null
                    || Files.readAllLines(DEVICES, StandardCharsets.ISO_8859_1).stream()
                            .anyMatch(line -> line.strip().startsWith(name + ":"));
        } catch (IOException notLinux) {
            return false;
        }
    }

    private static List<Link> of(NetworkInterface face, boolean isIpv6) {
        try {
            if (!face.isUp()) {
                return List.of();
            }
            // Linux delivers IPv4 multicast on loopback, though it does not flag it so, and has no route there for
            // IPv6's.
            boolean hasMulticast = face.isLoopback() ? !isIpv6 : face.supportsMulticast();
            int mtu = face.getMTU();
            boolean isPointToPoint = face.isPointToPoint();
            return face.getInterfaceAddresses().stream()
                    .filter(bound -> (bound.getAddress() instanceof Inet6Address) == isIpv6)
                    .map(bound -> new Link(
                            face.getName(),
                            face.getIndex(),
                            bound.getAddress(),
                            bound.getNetworkPrefixLength(),
                            mtu,
                            hasMulticast,
                            isPointToPoint))
                    .toList();
        } catch (SocketException e) {
            // Asking takes a descriptor, and having none left must not pass for the interface's having gone.
            if (hasGone(face)) {
                return List.of();
            }
            throw new GyreException("Cannot examine the interface " + face.getName() + ": " + e.getMessage(), e);
        }
    }

    private static boolean hasGone(NetworkInterface face) {
        try {
            return NetworkInterface.getByName(face.getName()) == null;
        } catch (SocketException cannotTell) {
            return false;
        }
    }
}
