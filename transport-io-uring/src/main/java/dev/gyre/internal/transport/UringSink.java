package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.DatagramBatch.MAX_DATAGRAMS;

import dev.gyre.internal.linux.Errno;

/**
 * Sends messages as one chain of linked requests, which keeps their order and stops at the first failure. The ring is
 * its own, so that a handler that sends need not dig its completions out from behind those of receives.
 */
final class UringSink implements MessageSink {
    private final int fd;
    private final IoUring ring;

    UringSink(UdpSocket socket, Lifetime lifetime) {
        fd = socket.fd();
        ring = new IoUring(MAX_DATAGRAMS, MAX_DATAGRAMS, lifetime);
    }

    @Override
    public int send(long headers, int count) {
        for (int message = 0; message < count; message++) {
            ring.queueSend(fd, headers + (long) message * SocketStructs.MMSGHDR_LENGTH, message < count - 1, message);
        }
        ring.enter(count);
        int submitted = count - ring.withdraw();

        // No request waits for room, so all complete at once, unless a signal has cut the call short.
        int sent = submitted;
        int error = -Errno.EAGAIN;
        for (int outstanding = submitted; outstanding > 0; outstanding--) {
            while (!ring.hasCompletion()) {
                ring.enter(outstanding);
            }
            if (ring.result() < 0 && ring.userData() < sent) {
                sent = (int) ring.userData();
                error = ring.result();
            }
            ring.consumeCompletion();
        }
        return sent > 0 ? sent : error;
    }
}
