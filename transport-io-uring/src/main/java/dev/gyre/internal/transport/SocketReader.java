package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.SocketStructs.IOVEC_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.MMSGHDR_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.MSG_DONTWAIT;
import static dev.gyre.internal.transport.SocketStructs.RECEIVE_CONTROL_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.SOCKADDR_LENGTH;

import dev.gyre.internal.linux.Syscall;

/** Reads one native socket: {@code recvmsg} for one message, {@code recvmmsg} for more. */
final class SocketReader implements SocketPoller.Source {
    private static final int BULK_SLOTS = 16;

    // Within a slot's preamble.
    private static final int IOVEC = 0;
    private static final int SOURCE = IOVEC + IOVEC_LENGTH;
    private static final int CONTROL = SOURCE + SOCKADDR_LENGTH;

    private final int fd;
    private final int slots;
    private final ReceiveBuffers buffers;
    private final long headers;
    private int filled;
    private int next;

    SocketReader(UdpSocket socket, boolean bulk, Lifetime lifetime) {
        fd = socket.fd();
        slots = bulk ? BULK_SLOTS : 1;
        buffers = new ReceiveBuffers(slots, lifetime);
        headers = Kernel.allocate((long) slots * MMSGHDR_LENGTH, lifetime);
        for (int slot = 0; slot < slots; slot++) {
            SocketStructs.putIovec(preamble(slot) + IOVEC, buffers.payload(slot), ReceiveBuffers.PAYLOAD_LENGTH);
            resetHeader(slot);
        }
    }

    @Override
    public int read(DatagramHandler handler, int limit) {
        int datagrams = 0;
        boolean mayHaveMore = true;
        while (datagrams < limit) {
            if (hasUndelivered()) {
                datagrams += deliver(next++, handler);
            } else if (mayHaveMore) {
                int wanted = Math.min(slots, limit - datagrams);
                next = 0;
                filled = wanted > 1 ? receiveMany(wanted) : receiveOne(handler.wantsSource());
                mayHaveMore = filled == wanted;
            } else {
                break;
            }
        }
        return datagrams;
    }

    /** Whether messages have left the socket but not reached a handler, which a limit or an exception can cause. */
    boolean hasUndelivered() {
        return next < filled;
    }

    /** An unconnected UDP socket has no error to report but that it is empty. */
    private int receiveMany(int wanted) {
        SocketStructs.putSource(headers, preamble(0) + SOURCE);
        return Math.max(0, Syscall.RECVMMSG.callAtLength(fd, headers, wanted, MSG_DONTWAIT, 0, 0));
    }

    private int receiveOne(boolean wantsSource) {
        SocketStructs.putSource(headers, wantsSource ? preamble(0) + SOURCE : 0);
        int length = Syscall.RECVMSG.callBriefly(fd, headers, MSG_DONTWAIT, 0, 0, 0);
        if (length < 0) {
            return 0;
        }
        SocketStructs.putMessageLength(headers, length);
        return 1;
    }

    private int deliver(int slot, DatagramHandler handler) {
        long header = header(slot);
        long preamble = preamble(slot);
        int length = SocketStructs.messageLength(header);
        long controlLength = SocketStructs.controlLength(header);
        int segmentLength = SocketStructs.segmentLength(preamble + CONTROL, controlLength);
        int sourceKey =
                SocketStructs.hasSource(header) ? SocketStructs.hostKey(preamble + SOURCE) : DatagramHandler.NO_SOURCE;
        resetHeader(slot);
        handler.onArrival(SocketStructs.stampNs(preamble + CONTROL, controlLength));
        return buffers.deliver(slot, length, segmentLength, sourceKey, handler);
    }

    /** The kernel overwrites the capacities in a header with the lengths that it used. */
    private void resetHeader(int slot) {
        long preamble = preamble(slot);
        SocketStructs.putHeader(
                header(slot), preamble + SOURCE, preamble + IOVEC, 1, preamble + CONTROL, RECEIVE_CONTROL_LENGTH);
    }

    private long header(int slot) {
        return headers + (long) slot * MMSGHDR_LENGTH;
    }

    private long preamble(int slot) {
        return buffers.payload(slot) - ReceiveBuffers.PREAMBLE_LENGTH;
    }
}
