package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.SocketStructs.AF_INET;
import static dev.gyre.internal.transport.SocketStructs.SOCKADDR_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.SOL_UDP;
import static dev.gyre.internal.transport.SocketStructs.UDP_GRO;
import static dev.gyre.internal.transport.SocketStructs.UDP_SEGMENT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Syscall;
import dev.gyre.internal.transport.TransportConfig.Multicast;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.agrona.UnsafeApi;

/** A non-blocking native UDP socket and its options. */
final class UdpSocket {
    private static final int SOCK_DGRAM = 2;
    private static final int SOL_SOCKET = 1;
    private static final int SO_REUSEADDR = 2;
    private static final int SO_SNDBUF = 7;
    private static final int SO_RCVBUF = 8;
    private static final int SO_MEMINFO = 55;
    private static final int SK_MEMINFO_DROPS = 8;
    private static final int MEMINFO_LENGTH = (SK_MEMINFO_DROPS + 1) * Integer.BYTES;
    private static final int SOL_IP = 0;
    private static final int IP_MULTICAST_IF = 32;
    private static final int IP_MULTICAST_TTL = 33;
    private static final int IP_MULTICAST_LOOP = 34;
    private static final int IP_ADD_MEMBERSHIP = 35;
    private static final int IP_MULTICAST_ALL = 49;

    private final int fd;
    private long meminfo;
    private long drops;

    UdpSocket(Lifetime lifetime) {
        fd = Kernel.own(
                Syscall.SOCKET.call(AF_INET, SOCK_DGRAM | Kernel.CLOEXEC_NONBLOCK, 0), "open a UDP socket", lifetime);
    }

    static UdpSocket unicast(TransportConfig config, Lifetime lifetime) {
        UdpSocket socket = new UdpSocket(lifetime);
        long result = socket.bind(config.unicast());
        if (result == -Errno.EADDRINUSE) {
            throw new PortInUseException(config.unicast());
        }
        Errno.check(result, "bind to " + config.unicast());
        socket.prepareToReceive(config, lifetime);
        socket.require("size the send buffer", SOL_SOCKET, SO_SNDBUF, config.socketBufferLength());

        Multicast multicast = config.multicast();
        if (multicast != null) {
            String action =
                    "send multicast from " + multicast.interfaceAddress().getHostAddress();
            socket.require(action, SOL_IP, IP_MULTICAST_IF, interfaceOf(multicast));
            socket.require(action, SOL_IP, IP_MULTICAST_TTL, 1);
            socket.require(action, SOL_IP, IP_MULTICAST_LOOP, 1);
        }
        return socket;
    }

    static UdpSocket multicast(TransportConfig config, Multicast multicast, Lifetime lifetime) {
        UdpAddress group = multicast.group();
        String action = "join " + group + " on " + multicast.interfaceAddress().getHostAddress();
        UdpSocket socket = new UdpSocket(lifetime);
        socket.require(action, SOL_SOCKET, SO_REUSEADDR, 1);
        socket.prepareToReceive(config, lifetime);
        // Bound to the wildcard, the socket would take unicast datagrams away from the others on the port.
        Errno.check(socket.bind(group), action);
        socket.require(action, SOL_IP, IP_ADD_MEMBERSHIP, Integer.reverseBytes(group.ipv4()), interfaceOf(multicast));
        return socket;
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
        require("shut out other sockets' groups", SOL_IP, IP_MULTICAST_ALL, 0);
        if (config.bulk()) {
            // Where this fails, the kernel splits trains itself.
            set(SOL_UDP, UDP_GRO, 1);
        }
    }

    private static int interfaceOf(Multicast multicast) {
        return Integer.reverseBytes(new UdpAddress(multicast.interfaceAddress(), 0).ipv4());
    }

    private long bind(UdpAddress address) {
        try (Arena arena = Arena.ofConfined()) {
            long sockaddr = arena.allocate(SOCKADDR_LENGTH, Long.BYTES).address();
            SocketStructs.putAddress(sockaddr, address);
            return Syscall.BIND.call(fd, sockaddr, SOCKADDR_LENGTH);
        }
    }

    private void require(String action, int level, int option, int... value) {
        Errno.check(set(level, option, value), action);
    }

    private long set(int level, int option, int... value) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment words = arena.allocateFrom(JAVA_INT, value);
            return Syscall.SETSOCKOPT.call(fd, level, option, words.address(), words.byteSize(), 0);
        }
    }

    private long get(int level, int option) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = arena.allocate(JAVA_INT);
            MemorySegment length = arena.allocateFrom(JAVA_INT, Integer.BYTES);
            long result = Syscall.GETSOCKOPT.call(fd, level, option, value.address(), length.address(), 0);
            return result < 0 ? result : value.get(JAVA_INT, 0);
        }
    }
}
