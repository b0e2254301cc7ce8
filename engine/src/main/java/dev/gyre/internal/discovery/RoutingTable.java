package dev.gyre.internal.discovery;

import java.net.InetAddress;
import java.util.Optional;

/** The host's routes, as they are now. */
@FunctionalInterface
public interface RoutingTable {
    RoutingTable EMPTY = _ -> Optional.empty();

    /** The address that the host would send from, or empty if it has no route. It throws if it cannot ask. */
    Optional<InetAddress> sourceFor(InetAddress destination);
}
