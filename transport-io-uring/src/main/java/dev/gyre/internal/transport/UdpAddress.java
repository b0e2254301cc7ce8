package dev.gyre.internal.transport;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/** An IPv4 address and port, resolved ahead so that sending to it allocates nothing. */
public final class UdpAddress {
    private final InetSocketAddress socketAddress;
    private final int ipv4;

    public UdpAddress(Inet4Address host, int port) {
        socketAddress = new InetSocketAddress(host, port);
        ipv4 = ByteBuffer.wrap(host.getAddress()).getInt();
    }

    /** From an address as a number, in which 127.0.0.1 is {@code 0x7f000001}. */
    public static UdpAddress of(int ipv4, int port) {
        try {
            byte[] octets = ByteBuffer.allocate(Integer.BYTES).putInt(ipv4).array();
            return new UdpAddress((Inet4Address) InetAddress.getByAddress(octets), port);
        } catch (UnknownHostException e) {
            throw new AssertionError("four octets are an address", e);
        }
    }

    public int ipv4() {
        return ipv4;
    }

    public Inet4Address host() {
        return (Inet4Address) socketAddress.getAddress();
    }

    public int port() {
        return socketAddress.getPort();
    }

    public InetSocketAddress socketAddress() {
        return socketAddress;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof UdpAddress that && ipv4 == that.ipv4 && port() == that.port();
    }

    @Override
    public int hashCode() {
        return 31 * ipv4 + port();
    }

    @Override
    public String toString() {
        return host().getHostAddress() + ":" + port();
    }
}
