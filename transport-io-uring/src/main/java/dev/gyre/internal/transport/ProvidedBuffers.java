package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.SocketStructs.MMSGHDR_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.RECEIVE_CONTROL_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.SOCKADDR_LENGTH;

import org.agrona.UnsafeApi;

/**
 * The ring of buffers that one socket's multishot receive fills. Each socket has its own, so that neither can starve
 * the other.
 *
 * <pre>
 * ring entry  0 address:8  8 length:4  12 id:2  14 in the first entry, the ring's tail:2
 * buffer      0 namelen:4  4 controllen:4  8 payloadlen:4  12 flags:4  16 sockaddr:32  48 control:56  104 payload
 * </pre>
 */
final class ProvidedBuffers {
    private static final int ENTRY_LENGTH = 16;
    private static final int TAIL = 14;

    private static final int USED_CONTROL_LENGTH = 4;
    private static final int SOURCE = 16;
    private static final int CONTROL = SOURCE + SOCKADDR_LENGTH;
    private static final int PAYLOAD = CONTROL + RECEIVE_CONTROL_LENGTH;

    // struct io_uring_buf_reg
    private static final int REGISTER_PBUF_RING = 22;
    private static final int UNREGISTER_PBUF_RING = 23;
    private static final int REGISTRATION_LENGTH = 40;
    private static final int REGISTRATION_ENTRIES = 8;
    private static final int REGISTRATION_GROUP = 12;

    private final IoUring ring;
    private final int socketFd;
    private final int group;
    private final int mask;
    private final ReceiveBuffers buffers;
    private final long entries;
    private final long msghdr;
    private int tail;

    /** @param count a power of two */
    ProvidedBuffers(IoUring ring, UdpSocket socket, int group, int count, Lifetime lifetime) {
        this.ring = ring;
        this.group = group;
        socketFd = socket.fd();
        mask = count - 1;
        buffers = new ReceiveBuffers(count, lifetime);
        entries = Kernel.allocate((long) count * ENTRY_LENGTH + MMSGHDR_LENGTH + REGISTRATION_LENGTH, lifetime);

        // The kernel takes only the lengths of name and control from this header, to lay out each buffer.
        msghdr = entries + (long) count * ENTRY_LENGTH;
        SocketStructs.putHeader(msghdr, start(0) + SOURCE, 0, 0, start(0) + CONTROL, RECEIVE_CONTROL_LENGTH);

        long registration = msghdr + MMSGHDR_LENGTH;
        UnsafeApi.putLong(registration, entries);
        UnsafeApi.putInt(registration + REGISTRATION_ENTRIES, count);
        UnsafeApi.putShort(registration + REGISTRATION_GROUP, (short) group);
        IoUring.check(ring.register(REGISTER_PBUF_RING, registration), "provide buffers to an io_uring");
        lifetime.atEnd(() -> ring.register(UNREGISTER_PBUF_RING, registration));
        for (int id = 0; id < count; id++) {
            provide(id);
        }
    }

    void queueReceive(long userData) {
        ring.queueMultishotReceive(socketFd, msghdr, group, userData);
    }

    /** Hands over the datagrams in a buffer of which the kernel has used so many bytes, and gives it back. */
    int deliver(int id, int usedLength, DatagramHandler handler) {
        long start = start(id);
        int controlLength = UnsafeApi.getInt(start + USED_CONTROL_LENGTH);
        int segmentLength = SocketStructs.segmentLength(start + CONTROL, controlLength);
        try {
            handler.onArrival(SocketStructs.stampNs(start + CONTROL, controlLength));
            return buffers.deliver(
                    id, usedLength - PAYLOAD, segmentLength, SocketStructs.hostKey(start + SOURCE), handler);
        } finally {
            provide(id);
        }
    }

    void provide(int id) {
        long entry = entries + (long) (tail++ & mask) * ENTRY_LENGTH;
        UnsafeApi.putLong(entry, start(id));
        UnsafeApi.putInt(entry + 8, PAYLOAD + ReceiveBuffers.PAYLOAD_LENGTH);
        UnsafeApi.putShort(entry + 12, (short) id);
        // Pairs with the kernel's acquire of the tail, and follows the handler's reads of the buffer.
        UnsafeApi.putShortRelease(null, entries + TAIL, (short) tail);
    }

    private long start(int id) {
        return buffers.payload(id) - PAYLOAD;
    }
}
