package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.SocketStructs.IOVEC_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.MMSGHDR_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.MSG_DONTWAIT;
import static dev.gyre.internal.transport.SocketStructs.RECEIVE_CONTROL_LENGTH;
import static dev.gyre.internal.transport.SocketStructs.SOCKADDR_LENGTH;

import dev.gyre.internal.linux.Syscall;

/** Reads one native socket: {@code recvfrom} in a spin, {@code recvmsg} for one message, {@code recvmmsg} for more. */
final class SocketReader implements SocketPoller.Source {
    private static final int BULK_SLOTS = 16;

    /** Several datagrams of this length in a row are probably a train that the kernel has split. */
    private static final int MIN_SEGMENT_LENGTH = 1024;

    /** Messages this long are read one at a time. A batch would push the sample that they belong to out of the cache. */
    private static final int LONG_MESSAGE_LENGTH = 32 << 10;

    // Within a slot's preamble.
    private static final int IOVEC = 0;
    private static final int SOURCE = IOVEC + IOVEC_LENGTH;
    private static final int CONTROL = SOURCE + SOCKADDR_LENGTH;

    private final UdpSocket socket;
    private final int fd;
    private final int slots;
    private final ReceiveBuffers buffers;
    private final long headers;
    private int filled;
    private int next;
    private boolean takesTrains;
    private boolean wasLastLong;

    SocketReader(UdpSocket socket, boolean bulk, Lifetime lifetime) {
        this.socket = socket;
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
                int wanted = wasLastLong ? 1 : Math.min(slots, limit - datagrams);
                next = 0;
                filled = wanted > 1 ? receiveMany(wanted) : receiveOne(handler.wantsSource());
                mayHaveMore = filled == wanted;
            } else {
                break;
            }
        }
        return datagrams;
    }

    /** The shortest call gives no address and no stamp, and does not say where a train's datagrams end. */
    @Override
    public int readAgain(DatagramHandler handler) {
        if (takesTrains || hasUndelivered() || handler.wantsSource()) {
            return read(handler, 1);
        }
        int length =
                Syscall.RECVFROM.callBriefly(fd, buffers.payload(0), ReceiveBuffers.PAYLOAD_LENGTH, MSG_DONTWAIT, 0, 0);
        if (length < 0) {
            return 0;
        }
        wasLastLong = length >= LONG_MESSAGE_LENGTH;
        handler.onArrival(DatagramHandler.NO_STAMP);
        return buffers.deliver(0, length, 0, DatagramHandler.NO_SOURCE, handler);
    }

    /** Whether messages have left the socket but not reached a handler, which a limit or an exception can cause. */
    boolean hasUndelivered() {
        return next < filled;
    }

    /** An unconnected UDP socket has no error to report but that it is empty. */
    private int receiveMany(int wanted) {
        SocketStructs.putSource(headers, preamble(0) + SOURCE);
        int count = Math.max(0, Syscall.RECVMMSG.callAtLength(fd, headers, wanted, MSG_DONTWAIT, 0, 0));
        if (!takesTrains && count > 1 && SocketStructs.messageLength(headers) >= MIN_SEGMENT_LENGTH) {
            takesTrains = true;
            socket.takeTrains();
        }
        return count;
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
        wasLastLong = length >= LONG_MESSAGE_LENGTH;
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
