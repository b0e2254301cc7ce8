package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.SocketStructs.MSG_DONTWAIT;
import static dev.gyre.internal.transport.SocketStructs.SOCKADDR_LENGTH;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Syscall;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sends from a native socket, by the cheapest call that fits: {@code sendto}, {@code sendmsg} or a sink for many. */
final class NativeSender implements RangeSender {
    /** Up to here, copying the parts together costs less than having the kernel fetch a header and an iovec. */
    private static final int SMALL_LENGTH = 1024;

    private final int ownFd;
    private final MessageSink sink;
    private final @Nullable Shortcut shortcut;
    private final AtomicLong errors;
    private final Lifetime lifetime;
    private final MessageVector messages;
    private final long smallAddress;
    private final long smallPayload;

    NativeSender(
            UdpSocket socket, MessageSink sink, @Nullable Shortcut shortcut, AtomicLong errors, Lifetime lifetime) {
        ownFd = socket.fd();
        this.sink = sink;
        this.shortcut = shortcut;
        this.errors = errors;
        this.lifetime = lifetime;
        messages = new MessageVector(socket.canSendTrains(), lifetime);
        smallAddress = Kernel.allocate(SOCKADDR_LENGTH + SMALL_LENGTH, lifetime);
        smallPayload = smallAddress + SOCKADDR_LENGTH;
    }

    static MessageSink sendmmsg(UdpSocket socket) {
        int fd = socket.fd();
        return (headers, count) -> Syscall.SENDMMSG.callAtLength(fd, headers, count, MSG_DONTWAIT, 0, 0);
    }

    @Override
    public int send(DatagramBatch batch, int from, int end) {
        lifetime.enter();
        try {
            return batch.socket() instanceof NativeSendSocket other
                            && !batch.destination(from).isLocal()
                    ? sendBy(other, batch, from, end)
                    : sendBy(ownFd, batch, from, end);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public void close() {
        lifetime.close();
    }

    private int sendBy(NativeSendSocket other, DatagramBatch batch, int from, int end) {
        if (!other.lifetime().tryEnter()) {
            return sendBy(ownFd, batch, from, end);
        }
        try {
            return sendBy(other.socket().fd(), batch, from, end);
        } finally {
            other.lifetime().exit();
        }
    }

    private int sendBy(int fd, DatagramBatch batch, int from, int end) {
        if (end - from == 1
                && batch.length(from) <= SMALL_LENGTH
                && batch.destination(from).outlet() == null) {
            return from + sendSmall(fd, batch, from);
        }
        return sendMessages(fd, batch, from, end);
    }

    private int sendSmall(int fd, DatagramBatch batch, int datagram) {
        long payload = batch.inOnePiece(datagram, smallPayload);
        int result = sendTo(fd, batch.destination(datagram), payload, batch.length(datagram));
        if (isNoRoom(result)) {
            return 0;
        }
        if (result < 0) {
            errors.incrementAndGet();
        }
        return 1;
    }

    private int sendTo(int fd, UdpAddress destination, long payload, int length) {
        if (shortcut != null && shortcut.leadsTo(destination)) {
            int result = shortcut.send(payload, length);
            if (result != -Errno.ECONNREFUSED) {
                return result;
            }
        }
        SocketStructs.putAddress(smallAddress, destination);
        return Syscall.SENDTO.callBriefly(fd, payload, length, MSG_DONTWAIT, smallAddress, SOCKADDR_LENGTH);
    }

    private int sendMessages(int fd, DatagramBatch batch, int from, int end) {
        int count = messages.fill(batch, from, end);
        int next = 0;
        while (next < count) {
            int result = transmit(fd, next, count - next);
            if (result > 0) {
                next += result;
                continue;
            }
            int first = messages.firstDatagram(next);
            int datagrams = messages.firstDatagram(next + 1) - first;
            if (isNoRoom(result)) {
                return first;
            }
            if (datagrams > 1 && isTrainRefusal(result)) {
                messages.refuseTrains(batch.destination(first), batch.length(first));
                count = messages.fill(batch, first, end);
                next = 0;
            } else {
                errors.addAndGet(datagrams);
                next++;
            }
        }
        return end;
    }

    private int transmit(int fd, int first, int count) {
        if (count > 1) {
            return fd == ownFd
                    ? sink.send(messages.header(first), count)
                    : Syscall.SENDMMSG.callAtLength(fd, messages.header(first), count, MSG_DONTWAIT, 0, 0);
        }
        int result = Syscall.SENDMSG.callAtLength(fd, messages.header(first), MSG_DONTWAIT, 0, 0, 0);
        return result < 0 ? result : 1;
    }

    private static boolean isNoRoom(int result) {
        return result == -Errno.EAGAIN || result == -Errno.EINTR;
    }

    /** The segments exceed the route's MTU, which kernels report in two ways, or the device cannot checksum them. */
    private static boolean isTrainRefusal(int result) {
        return result == -Errno.EINVAL || result == -Errno.EMSGSIZE || result == -Errno.EIO;
    }
}
