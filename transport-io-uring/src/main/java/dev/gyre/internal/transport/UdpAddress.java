package dev.gyre.internal.transport;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An IP address and port, resolved ahead so that sending to it allocates nothing. */
public final class UdpAddress {
    private static final long GOLDEN_RATIO = 0x9e37_79b9_7f4a_7c15L;

    private final InetSocketAddress socketAddress;
    private final @Nullable Outlet outlet;
    private final long high;
    private final long low;
    private final int scope;
    private final int hostKey;
    private final boolean isLocal;

    /** The address of the outlet, so that it too is ready. */
    final @Nullable UdpAddress source;

    public UdpAddress(InetAddress host, int port) {
        this(host, port, null, host.isLoopbackAddress());
    }

    private UdpAddress(InetAddress host, int port, @Nullable Outlet outlet, boolean isLocal) {
        this.isLocal = isLocal;
        this.socketAddress = new InetSocketAddress(host, port);
        this.outlet = outlet;
        this.source = outlet == null ? null : new UdpAddress(outlet.address(), 0);
        ByteBuffer octets = ByteBuffer.wrap(host.getAddress());
        high = isIpv6() ? octets.getLong() : 0;
        low = isIpv6() ? octets.getLong() : Integer.toUnsignedLong(octets.getInt());
        scope = host instanceof Inet6Address ipv6 && ipv6.isLinkLocalAddress() ? ipv6.getScopeId() : 0;
        hostKey = isIpv6() ? keyOf(high, low) : (int) low;
    }

    /** From an IPv4 address as a number, in which 127.0.0.1 is {@code 0x7f000001}. */
    public static UdpAddress of(int ipv4, int port) {
        try {
            return new UdpAddress(
                    InetAddress.getByAddress(
                            ByteBuffer.allocate(Integer.BYTES).putInt(ipv4).array()),
                    port);
        } catch (UnknownHostException e) {
            throw new AssertionError("four octets are an address", e);
        }
    }

    /** From the two big-endian halves of an IPv6 address. The scope is the interface of a link-local one. */
    public static UdpAddress of(long high, long low, int scope, int port) {
        try {
            byte[] octets = ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array();
            return new UdpAddress(Inet6Address.getByAddress(null, octets, scope == 0 ? -1 : scope), port);
        } catch (UnknownHostException e) {
            throw new AssertionError("sixteen octets are an address", e);
        }
    }

    /** This address as it is reached through one interface, which matters for a group or a link-local IPv6 address. */
    public UdpAddress via(Outlet through) {
        if (host().isMulticastAddress()) {
            return new UdpAddress(host(), port(), through, false);
        }
        return isIpv6() && host().isLinkLocalAddress() ? of(high, low, through.index(), port()) : this;
    }

    /** This address, to which a datagram leaves by one interface or not at all, whatever the host's routes become. */
    public UdpAddress onlyVia(Outlet through) {
        return new UdpAddress(via(through).host(), port(), through, false);
    }

    /** Whether a datagram to it must leave by this interface, and from this address. */
    public boolean leavesBy(int interfaceIndex, InetAddress from) {
        return outlet != null
                && outlet.index() == interfaceIndex
                && outlet.address().equals(from);
    }

    /** This address, known to be one of this host's. */
    public UdpAddress asLocal() {
        return new UdpAddress(host(), port(), outlet, true);
    }

    public UdpAddress withPort(int otherPort) {
        return new UdpAddress(host(), otherPort, outlet, isLocal);
    }

    /** Stands for the host where an object would be garbage: an IPv4 address itself, or a hash of an IPv6 one. */
    public int hostKey() {
        return hostKey;
    }

    public boolean isIpv6() {
        return host() instanceof Inet6Address;
    }

    /** The first half of the address as a locator holds it, which for IPv4 is 0. */
    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public InetAddress host() {
        return socketAddress.getAddress();
    }

    public int port() {
        return socketAddress.getPort();
    }

    public InetSocketAddress socketAddress() {
        return socketAddress;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (other == this) {
            return true;
        }
        return other instanceof UdpAddress that
                && low == that.low
                && port() == that.port()
                && high == that.high
                && scope == that.scope
                && isLocal == that.isLocal
                && isIpv6() == that.isIpv6()
                && Objects.equals(outlet, that.outlet);
    }

    @Override
    public int hashCode() {
        return 31 * hostKey + port();
    }

    @Override
    public String toString() {
        String name = host().getHostAddress();
        return (isIpv6() ? "[" + name + "]" : name) + ":" + port();
    }

    static int keyOf(long high, long low) {
        return (int) (((high * GOLDEN_RATIO + low) * GOLDEN_RATIO) >>> Integer.SIZE);
    }

    /** Whether it is known to be one of this host's. */
    public boolean isLocal() {
        return isLocal;
    }

    int scope() {
        return scope;
    }

    /** The interface by which a datagram must leave, if there is one. */
    @Nullable
    Outlet outlet() {
        return outlet;
    }
}
