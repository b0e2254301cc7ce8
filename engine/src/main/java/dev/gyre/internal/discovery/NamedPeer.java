package dev.gyre.internal.discovery;

import dev.gyre.internal.transport.UdpAddress;
import java.util.List;
import java.util.Optional;

/**
 * Another host, which the user has named.
 *
 * @param link the allowed one that leads there, if any does
 * @param isTunnelled whether a tunnel has ever led there, after which no other kind of link may
 * @param probes the discovery ports to announce to, which are none while the host must not be sent to
 */
public record NamedPeer(UdpAddress address, Optional<Link> link, boolean isTunnelled, List<UdpAddress> probes) {}
