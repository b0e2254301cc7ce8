package dev.gyre.internal.transport;

import org.agrona.UnsafeApi;

/**
 * The kernel's socket structures, at absolute addresses. Both CPUs are 64-bit and little-endian, and lay them out alike.
 *
 * <pre>
 * sockaddr_in  0 family:2  2 port:2  4 address:4  8 zero:8        port and address are big-endian
 * iovec        0 base:8  8 length:8
 * msghdr       0 name:8  8 namelen:4  16 iov:8  24 iovlen:8  32 control:8  40 controllen:8  48 flags:4
 * mmsghdr      0 msghdr:56  56 length:4
 * cmsghdr      0 length:8  8 level:4  12 type:4  16 data
 * </pre>
 */
final class SocketStructs {
    static final int SOCKADDR_LENGTH = 16;
    static final int IOVEC_LENGTH = 16;
    static final int MMSGHDR_LENGTH = 64;

    /** Room for one control message that gives a train's segment length. */
    static final int CONTROL_LENGTH = 24;

    static final int AF_INET = 2;
    static final int SOL_UDP = 17;
    static final int UDP_SEGMENT = 103;
    static final int UDP_GRO = 104;
    static final int MSG_DONTWAIT = 0x40;

    private static final int CMSG_DATA = 16;

    private SocketStructs() {}

    static void putAddress(long sockaddr, UdpAddress address) {
        UnsafeApi.putShort(sockaddr, (short) AF_INET);
        UnsafeApi.putShort(sockaddr + 2, Short.reverseBytes((short) address.port()));
        UnsafeApi.putInt(sockaddr + 4, Integer.reverseBytes(address.ipv4()));
    }

    static int ipv4(long sockaddr) {
        return Integer.reverseBytes(UnsafeApi.getInt(sockaddr + 4));
    }

    static void putIovec(long iovec, long base, int length) {
        UnsafeApi.putLong(iovec, base);
        UnsafeApi.putLong(iovec + 8, length);
    }

    static void putHeader(long msghdr, long sockaddr, long iovecs, int iovecCount, long control) {
        UnsafeApi.putLong(msghdr, sockaddr);
        UnsafeApi.putInt(msghdr + 8, SOCKADDR_LENGTH);
        UnsafeApi.putLong(msghdr + 16, iovecs);
        UnsafeApi.putLong(msghdr + 24, iovecCount);
        UnsafeApi.putLong(msghdr + 32, control);
        UnsafeApi.putLong(msghdr + 40, control == 0 ? 0 : CONTROL_LENGTH);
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

    /** The length of a received train's datagrams, or 0 for a lone datagram. */
    static int segmentLength(long cmsghdr, long controlLength) {
        boolean isTrain = controlLength >= CMSG_DATA + Integer.BYTES
                && UnsafeApi.getInt(cmsghdr + 8) == SOL_UDP
                && UnsafeApi.getInt(cmsghdr + 12) == UDP_GRO;
        return isTrain ? UnsafeApi.getInt(cmsghdr + CMSG_DATA) : 0;
    }
}
