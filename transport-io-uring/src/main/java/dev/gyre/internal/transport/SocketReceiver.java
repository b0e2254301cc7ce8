package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Syscall;
import java.util.List;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Receives with plain non-blocking calls, and sleeps in {@code ppoll}. */
final class SocketReceiver implements Receiver {
    // struct pollfd
    private static final int POLLFD_LENGTH = 8;
    private static final int EVENTS = 4;
    private static final int REVENTS = 6;

    // Places in the array of them.
    private static final int DOORBELL = 0;
    private static final int UNICAST = 1;
    private static final int MULTICAST = 2;

    private final SocketReader unicast;
    private final @Nullable SocketReader multicast;
    private final SocketPoller poller;
    private final Doorbell doorbell;
    private final long timeout;
    private final long pollFds;
    private final int pollFdCount;

    /** @param sockets the unicast socket, then the multicast one if there is one */
    SocketReceiver(List<UdpSocket> sockets, Doorbell doorbell, boolean bulk, Lifetime lifetime) {
        this.doorbell = doorbell;
        unicast = new SocketReader(sockets.getFirst(), bulk, lifetime);
        multicast = sockets.size() > 1 ? new SocketReader(sockets.getLast(), bulk, lifetime) : null;
        poller = new SocketPoller(unicast, multicast);
        pollFdCount = UNICAST + sockets.size();
        timeout = Kernel.allocate(Kernel.TIMESPEC_LENGTH + (long) pollFdCount * POLLFD_LENGTH, lifetime);
        pollFds = timeout + Kernel.TIMESPEC_LENGTH;
        watch(DOORBELL, doorbell.fd());
        for (int i = 0; i < sockets.size(); i++) {
            watch(UNICAST + i, sockets.get(i).fd());
        }
    }

    @Override
    public int poll(DatagramHandler handler, int limit) {
        return poller.poll(handler, limit);
    }

    @Override
    public void await(long timeoutNs) {
        boolean undelivered = unicast.hasUndelivered() || (multicast != null && multicast.hasUndelivered());
        if (!undelivered && doorbell.maySleep()) {
            Kernel.putTimeout(timeout, timeoutNs);
            Syscall.PPOLL.callAtLength(pollFds, pollFdCount, timeout, 0, 0, 0);
            if (isReady(DOORBELL)) {
                doorbell.drain();
            }
            poller.onWaitEnded(multicast != null && isReady(MULTICAST));
        }
        doorbell.endWait();
    }

    private void watch(int place, int fd) {
        UnsafeApi.putInt(pollFd(place), fd);
        UnsafeApi.putShort(pollFd(place) + EVENTS, (short) Kernel.POLLIN);
    }

    private boolean isReady(int place) {
        return UnsafeApi.getShort(pollFd(place) + REVENTS) != 0;
    }

    private long pollFd(int place) {
        return pollFds + (long) place * POLLFD_LENGTH;
    }
}
