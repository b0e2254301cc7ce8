package dev.gyre.testing;

import dev.gyre.internal.transport.UdpAddress;

/** A datagram on the simulated network. */
@SuppressWarnings("ArrayRecordComponent") // Datagrams are never compared.
public record Datagram(int sourceIpv4, UdpAddress destination, byte[] bytes, int dscp) {
    public Datagram(int sourceIpv4, UdpAddress destination, byte[] bytes) {
        this(sourceIpv4, destination, bytes, 0);
    }
}
