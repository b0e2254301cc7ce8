package dev.gyre.internal.discovery;

import dev.gyre.internal.transport.UdpAddress;
import java.util.List;
import java.util.Set;

/**
 * A participant's place on the network.
 *
 * @param discoveryAddress where it takes metatraffic, as it advertises it
 * @param dataAddress where it takes samples, as it advertises it
 * @param announceTo the multicast group and the addresses to probe, which get every announcement
 * @param hostAddresses this host's IPv4 addresses, loopback's aside
 * @param mtu of the chosen interface
 * @param receiveBufferLength of the data socket
 */
public record Network(
        UdpAddress discoveryAddress,
        UdpAddress dataAddress,
        List<UdpAddress> announceTo,
        Set<Integer> hostAddresses,
        int mtu,
        int loopbackMtu,
        boolean hasMulticast,
        int receiveBufferLength) {

    boolean isLoopbackOnly() {
        return dataAddress.host().isLoopbackAddress();
    }

    boolean isThisHost(int ipv4) {
        return ipv4 >>> 24 == 127 || hostAddresses.contains(ipv4);
    }
}
