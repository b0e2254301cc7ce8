package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Timespec;
import java.util.concurrent.TimeUnit;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * The kernel's socket structures, at absolute addresses. Both CPUs are 64-bit and little-endian, and lay them out alike.
 *
 * <pre>
 * sockaddr_in  0 family:2  2 port:2  4 address:4  8 zero:8        port and address are big-endian
 * sockaddr_in6 0 family:2  2 port:2  4 flow:4  8 address:16  24 scope:4
 * in_pktinfo   0 interface:4  4 source:4  8 unused:4
 * in6_pktinfo  0 source:16  16 interface:4
 * iovec        0 base:8  8 length:8
 * msghdr       0 name:8  8 namelen:4  16 iov:8  24 iovlen:8  32 control:8  40 controllen:8  48 flags:4
 * mmsghdr      0 msghdr:56  56 length:4
 * cmsghdr      0 length:8  8 level:4  12 type:4  16 data
 * </pre>
 */
final class SocketStructs {
    /** Room for either kind. */
    static final int SOCKADDR_LENGTH = 32;

    static final int IOVEC_LENGTH = 16;
    static final int MMSGHDR_LENGTH = 64;

    /** Room for one control message that gives a train's segment length. */
    static final int CONTROL_LENGTH = 24;

    /** Room for a received train's segment length and its time of arrival. */
    static final int RECEIVE_CONTROL_LENGTH = CONTROL_LENGTH + 32;

    /** Room for one that names the interface and the source. */
    static final int OUTLET_CONTROL_LENGTH = 40;

    static final int AF_INET = 2;
    static final int AF_INET6 = 10;
    static final int SOL_SOCKET = 1;
    static final int SO_TIMESTAMPNS = 35;
    static final int SOL_IP = 0;
    static final int SOL_IPV6 = 41;
    static final int SOL_UDP = 17;
    static final int UDP_SEGMENT = 103;
    static final int UDP_GRO = 104;
    static final int MSG_DONTWAIT = 0x40;

    private static final int CMSG_DATA = 16;
    private static final int IP_PKTINFO = 8;
    private static final int IPV6_PKTINFO = 50;

    private SocketStructs() {}

    static void putAddress(long sockaddr, UdpAddress address) {
        UnsafeApi.putShort(sockaddr + 2, Short.reverseBytes((short) address.port()));
        if (address.isIpv6()) {
            UnsafeApi.putShort(sockaddr, (short) AF_INET6);
            UnsafeApi.putInt(sockaddr + 4, 0);
            putIpv6(sockaddr + 8, address);
            UnsafeApi.putInt(sockaddr + 24, address.scope());
        } else {
            UnsafeApi.putShort(sockaddr, (short) AF_INET);
            UnsafeApi.putInt(sockaddr + 4, Integer.reverseBytes((int) address.low()));
        }
    }

    /** As {@link UdpAddress#hostKey()}. */
    static int hostKey(long sockaddr) {
        return UnsafeApi.getShort(sockaddr) == AF_INET6
                ? UdpAddress.keyOf(
                        Long.reverseBytes(UnsafeApi.getLong(sockaddr + 8)),
                        Long.reverseBytes(UnsafeApi.getLong(sockaddr + 16)))
                : Integer.reverseBytes(UnsafeApi.getInt(sockaddr + 4));
    }

    static void putIovec(long iovec, long base, int length) {
        UnsafeApi.putLong(iovec, base);
        UnsafeApi.putLong(iovec + 8, length);
    }

    static void putHeader(long msghdr, long sockaddr, long iovecs, int iovecCount, long control, int controlLength) {
        UnsafeApi.putLong(msghdr, sockaddr);
        UnsafeApi.putInt(msghdr + 8, SOCKADDR_LENGTH);
        UnsafeApi.putLong(msghdr + 16, iovecs);
        UnsafeApi.putLong(msghdr + 24, iovecCount);
        UnsafeApi.putLong(msghdr + 32, control);
        UnsafeApi.putLong(msghdr + 40, controlLength);
    }

    /** Where the kernel is to put the sender's address, or 0 for nowhere. */
    static void putSource(long msghdr, long sockaddr) {
        UnsafeApi.putLong(msghdr, sockaddr);
    }

    static boolean hasSource(long msghdr) {
        return UnsafeApi.getLong(msghdr) != 0;
    }

    static long controlLength(long msghdr) {
        return UnsafeApi.getLong(msghdr + 40);
    }

    static int messageLength(long mmsghdr) {
        return UnsafeApi.getInt(mmsghdr + 56);
    }

    static void putMessageLength(long mmsghdr, int length) {
        UnsafeApi.putInt(mmsghdr + 56, length);
    }

    /** Asks the kernel to cut a message into datagrams of this length. */
    static void putSegmentLength(long cmsghdr, int length) {
        UnsafeApi.putLong(cmsghdr, CMSG_DATA + Short.BYTES);
        UnsafeApi.putInt(cmsghdr + 8, SOL_UDP);
        UnsafeApi.putInt(cmsghdr + 12, UDP_SEGMENT);
        UnsafeApi.putShort(cmsghdr + CMSG_DATA, (short) length);
    }

    /** Asks the kernel to send by an interface, and returns the room that this takes. */
    static int putOutlet(long cmsghdr, int interfaceIndex, UdpAddress source) {
        long data = cmsghdr + CMSG_DATA;
        UnsafeApi.putInt(cmsghdr + 8, source.isIpv6() ? SOL_IPV6 : SOL_IP);
        UnsafeApi.putInt(cmsghdr + 12, source.isIpv6() ? IPV6_PKTINFO : IP_PKTINFO);
        if (source.isIpv6()) {
            putIpv6(data, source);
            UnsafeApi.putInt(data + 16, interfaceIndex);
        } else {
            UnsafeApi.putInt(data, interfaceIndex);
            UnsafeApi.putInt(data + 4, Integer.reverseBytes((int) source.low()));
        }
        int length = CMSG_DATA + (source.isIpv6() ? 20 : 12);
        UnsafeApi.putLong(cmsghdr, length);
        return BitUtil.align(length, Long.BYTES);
    }

    /** The length of a received train's datagrams, or 0 for a lone datagram. */
    static int segmentLength(long cmsghdr, long controlLength) {
        long data = findControl(cmsghdr, controlLength, SOL_UDP, UDP_GRO, Integer.BYTES);
        return data == 0 ? 0 : UnsafeApi.getInt(data);
    }

    /** As {@link DatagramHandler#onArrival}. */
    static long stampNs(long cmsghdr, long controlLength) {
        long timespec = findControl(cmsghdr, controlLength, SOL_SOCKET, SO_TIMESTAMPNS, Timespec.LENGTH);
        return timespec == 0
                ? DatagramHandler.NO_STAMP
                : TimeUnit.SECONDS.toNanos(UnsafeApi.getLong(timespec)) + UnsafeApi.getLong(timespec + Long.BYTES);
    }

    /** The address of a control message's data, or 0 if there is no such message. */
    private static long findControl(long first, long controlLength, int level, int type, int dataLength) {
        for (long at = first; at + CMSG_DATA + dataLength <= first + controlLength; ) {
            if (UnsafeApi.getInt(at + 8) == level && UnsafeApi.getInt(at + 12) == type) {
                return at + CMSG_DATA;
            }
            at += BitUtil.align(Math.max(UnsafeApi.getInt(at), CMSG_DATA), Long.BYTES);
        }
        return 0;
    }

    private static void putIpv6(long address, UdpAddress from) {
        UnsafeApi.putLong(address, Long.reverseBytes(from.high()));
        UnsafeApi.putLong(address + Long.BYTES, Long.reverseBytes(from.low()));
    }
}
