package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.SocketStructs.AF_INET;
import static dev.gyre.internal.transport.SocketStructs.SOCKADDR_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.SOL_SOCKET;
import static dev.gyre.internal.transport.SocketStructs.SOL_UDP;
import static dev.gyre.internal.transport.SocketStructs.UDP_GRO;
import static dev.gyre.internal.transport.SocketStructs.UDP_SEGMENT;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Scratch;
import dev.gyre.internal.linux.Syscall;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** A non-blocking native UDP socket and its options. */
final class UdpSocket {
    /** SOCK_DGRAM, with its flags. */
    static final int TYPE = 2 | Kernel.CLOEXEC_NONBLOCK;

    private static final int SO_REUSEADDR = 2;
    private static final int SO_SNDBUF = 7;
    private static final int SO_RCVBUF = 8;
    private static final int SO_MEMINFO = 55;
    private static final int SK_MEMINFO_DROPS = 8;
    private static final int MEMINFO_LENGTH = (SK_MEMINFO_DROPS + 1) * Integer.BYTES;
    private static final int IP_TOS = 1;
    private static final int IPV6_TCLASS = 67;
    private static final int IP_ADD_MEMBERSHIP = 35;
    private static final int IP_DROP_MEMBERSHIP = 36;
    private static final int IP_MULTICAST_ALL = 49;
    private static final int IPV6_ADD_MEMBERSHIP = 20;
    private static final int IPV6_DROP_MEMBERSHIP = 21;
    private static final int IPV6_V6ONLY = 26;
    private static final int IPV6_MULTICAST_ALL = 29;

    private final int fd;
    private long meminfo;
    private long optionValue;
    private long drops;

    UdpSocket(Lifetime lifetime) {
        this(false, lifetime);
    }

    private UdpSocket(boolean isIpv6, Lifetime lifetime) {
        fd = Kernel.own(
                Syscall.SOCKET.call(isIpv6 ? SocketStructs.AF_INET6 : AF_INET, TYPE, 0), "open a UDP socket", lifetime);
        if (isIpv6) {
            require("keep a socket to IPv6", SocketStructs.SOL_IPV6, IPV6_V6ONLY, 1);
        }
    }

    /** By default multicast goes one hop, and loops back to this host. */
    static UdpSocket unicast(TransportConfig config, Lifetime lifetime) {
        UdpSocket socket = new UdpSocket(config.unicast().isIpv6(), lifetime);
        long result = socket.bind(config.unicast());
        if (result == -Errno.EADDRINUSE) {
            throw new PortInUseException(config.unicast());
        }
        Errno.check(result, "bind to " + config.unicast());
        socket.prepareToReceive(config, lifetime);
        socket.require("size the send buffer", SOL_SOCKET, SO_SNDBUF, config.socketBufferLength());

        return socket;
    }

    static UdpSocket multicast(TransportConfig config, UdpAddress group, Lifetime lifetime) {
        String action = "listen to " + group;
        UdpSocket socket = new UdpSocket(group.isIpv6(), lifetime);
        socket.require(action, SOL_SOCKET, SO_REUSEADDR, 1);
        socket.prepareToReceive(config, lifetime);
        Errno.check(socket.bind(TransportConfig.bindingFor(group)), action);
        return socket;
    }

    /** One that only sends, or null if loopback is down. */
    static @Nullable UdpSocket local(TransportConfig config, UdpAddress source, Lifetime lifetime) {
        UdpSocket socket = new UdpSocket(source.isIpv6(), lifetime);
        socket.require("size the send buffer", SOL_SOCKET, SO_SNDBUF, config.socketBufferLength());
        socket.require("size the receive buffer", SOL_SOCKET, SO_RCVBUF, 0);
        return socket.bind(source) < 0 ? null : socket;
    }

    /** One that only sends, and gets its port with its first datagram. The DSCP is above the two bits of ECN. */
    static UdpSocket sending(boolean isIpv6, int dscp, Lifetime lifetime) {
        UdpSocket socket = new UdpSocket(isIpv6, lifetime);
        socket.optionValue = Kernel.allocate(Integer.BYTES, lifetime);
        socket.require("size the receive buffer", SOL_SOCKET, SO_RCVBUF, 0);
        socket.require(
                "set the DSCP",
                isIpv6 ? SocketStructs.SOL_IPV6 : SocketStructs.SOL_IP,
                isIpv6 ? IPV6_TCLASS : IP_TOS,
                dscp << 2);
        return socket;
    }

    /** Of a socket that is {@link #sending}, without allocating. Of two threads that race, either may win. */
    void resizeSendBuffer(int bytes) {
        UnsafeApi.putInt(optionValue, bytes);
        Syscall.SETSOCKOPT.callBriefly(fd, SOL_SOCKET, SO_SNDBUF, optionValue, Integer.BYTES, 0);
    }

    /** From now on trains arrive whole. Until then, and where this fails, the kernel splits them. It does not allocate. */
    void takeTrains() {
        UnsafeApi.putInt(optionValue, 1);
        Syscall.SETSOCKOPT.callBriefly(fd, SOL_UDP, UDP_GRO, optionValue, Integer.BYTES, 0);
    }

    /** Joins a group on an interface, or leaves it. Returns the call's result. */
    long setMembership(UdpAddress group, int interfaceIndex, boolean isMember) {
        IntBuffer words = ByteBuffer.wrap(group.host().getAddress())
                .order(ByteOrder.nativeOrder())
                .asIntBuffer();
        return group.isIpv6()
                ? set(
                        SocketStructs.SOL_IPV6,
                        isMember ? IPV6_ADD_MEMBERSHIP : IPV6_DROP_MEMBERSHIP,
                        words.get(0),
                        words.get(1),
                        words.get(2),
                        words.get(3),
                        interfaceIndex)
                : set(
                        SocketStructs.SOL_IP,
                        isMember ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP,
                        words.get(0),
                        0,
                        interfaceIndex);
    }

    int fd() {
        return fd;
    }

    int receiveBufferLength() {
        return (int) Errno.check(get(SOL_SOCKET, SO_RCVBUF), "read the receive buffer's length");
    }

    /** A kernel that does not know UDP_SEGMENT would ignore it, and send a whole train as one datagram. */
    boolean canSendTrains() {
        return get(SOL_UDP, UDP_SEGMENT) >= 0;
    }

    /** Asks the kernel, without allocating. The socket must be open and ready to receive. */
    synchronized long drops() {
        long length = meminfo + MEMINFO_LENGTH;
        UnsafeApi.putInt(length, MEMINFO_LENGTH);
        if (Syscall.GETSOCKOPT.callBriefly(fd, SOL_SOCKET, SO_MEMINFO, meminfo, length, 0) == 0) {
            // The kernel's count wraps at 32 bits.
            int count = UnsafeApi.getInt(meminfo + SK_MEMINFO_DROPS * Integer.BYTES);
            drops += Integer.toUnsignedLong(count - (int) drops);
        }
        return drops;
    }

    private synchronized void prepareToReceive(TransportConfig config, Lifetime lifetime) {
        meminfo = Kernel.allocate(MEMINFO_LENGTH + Integer.BYTES, lifetime);
        require("size the receive buffer", SOL_SOCKET, SO_RCVBUF, config.socketBufferLength());
        boolean isIpv6 = config.unicast().isIpv6();
        require(
                "shut out other sockets' groups",
                isIpv6 ? SocketStructs.SOL_IPV6 : SocketStructs.SOL_IP,
                isIpv6 ? IPV6_MULTICAST_ALL : IP_MULTICAST_ALL,
                0);
        // Where this fails, datagrams come without a stamp.
        set(SOL_SOCKET, SocketStructs.SO_TIMESTAMPNS, 1);
        optionValue = Kernel.allocate(Integer.BYTES, lifetime);
    }

    private long bind(UdpAddress address) {
        try (var sockaddr = Scratch.of(SOCKADDR_LENGTH)) {
            SocketStructs.putAddress(sockaddr.address(), address);
            return Syscall.BIND.call(fd, sockaddr.address(), SOCKADDR_LENGTH);
        }
    }

    private void require(String action, int level, int option, int... value) {
        Errno.check(set(level, option, value), action);
    }

    private long set(int level, int option, int... value) {
        long length = (long) value.length * Integer.BYTES;
        try (var words = Scratch.of(length)) {
            for (int i = 0; i < value.length; i++) {
                UnsafeApi.putInt(words.address() + (long) i * Integer.BYTES, value[i]);
            }
            return Syscall.SETSOCKOPT.call(fd, level, option, words.address(), length, 0);
        }
    }

    private long get(int level, int option) {
        try (var value = Scratch.of(2L * Integer.BYTES)) {
            long length = value.address() + Integer.BYTES;
            UnsafeApi.putInt(length, Integer.BYTES);
            long result = Syscall.GETSOCKOPT.call(fd, level, option, value.address(), length, 0);
            return result < 0 ? result : UnsafeApi.getInt(value.address());
        }
    }
}
