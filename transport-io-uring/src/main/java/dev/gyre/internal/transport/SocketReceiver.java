package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Syscall;
import dev.gyre.internal.linux.Timespec;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Receives with plain non-blocking calls, and sleeps in {@code ppoll}, or in an {@link EpollPair} if it has a standby. */
final class SocketReceiver implements Receiver {
    // struct pollfd
    private static final int POLLFD_LENGTH = 8;
    private static final int EVENTS = 4;
    private static final int REVENTS = 6;

    // Places in the array of them.
    private static final int DOORBELL = 0;
    private static final int UNICAST = 1;
    private static final int MULTICAST = 2;
    private static final int FUTEX = 3;

    private final List<UdpSocket> sockets;
    private final SocketReader unicast;
    private final @Nullable SocketReader multicast;
    private final SocketPoller poller;
    private final Doorbell doorbell;
    private final long timeout;
    private final long pollFds;
    private int pollFdCount;
    private @Nullable UringFutexWatch futexWatch;
    private @Nullable EpollPair epolls;

    /** A datagram has ended a wait, and so has woken no other thread, and no poll has followed. */
    private boolean hasUnread;

    /** @param sockets the unicast socket, then the multicast one if there is one */
    SocketReceiver(List<UdpSocket> sockets, Doorbell doorbell, boolean bulk, Lifetime lifetime) {
        this.sockets = sockets;
        this.doorbell = doorbell;
        unicast = new SocketReader(sockets.getFirst(), bulk, lifetime);
        multicast = sockets.size() > 1 ? new SocketReader(sockets.getLast(), bulk, lifetime) : null;
        poller = new SocketPoller(unicast, multicast);
        pollFdCount = UNICAST + sockets.size();
        timeout = Kernel.allocate(Timespec.LENGTH + (FUTEX + 1L) * POLLFD_LENGTH, lifetime);
        pollFds = timeout + Timespec.LENGTH;
        watch(DOORBELL, doorbell.fd());
        watch(MULTICAST, -1); // The kernel skips a negative descriptor.
        for (int i = 0; i < sockets.size(); i++) {
            watch(UNICAST + i, sockets.get(i).fd());
        }
    }

    @Override
    public int poll(DatagramHandler handler, int limit) {
        hasUnread = false;
        return poller.poll(handler, limit);
    }

    @Override
    public void await(long timeoutNs) {
        if (!hasUndelivered() && doorbell.maySleep()) {
            if (epolls == null) {
                onWoken(sleepInPpoll(timeoutNs));
            } else {
                epolls.wakeWithin(timeoutNs);
                onWoken(epolls.sleepInFront());
            }
        }
        doorbell.endWait();
    }

    @Override
    public Optional<Standby> openStandby(Lifetime lifetime) {
        int[] descriptors = IntStream.range(0, pollFdCount)
                .map(place -> UnsafeApi.getInt(pollFd(place)))
                .toArray();
        epolls = new EpollPair(descriptors, lifetime);
        return Optional.of(new Behind(epolls, lifetime));
    }

    @Override
    public Optional<Readiness> openReadiness(Lifetime lifetime) {
        try {
            return Optional.of(Lifetime.build("readiness", own -> {
                var polls = new UringReadiness(sockets, own);
                lifetime.atEnd(own::close);
                return () -> mayHaveNews(polls, lifetime);
            }));
        } catch (UncheckedIOException _) {
            return Optional.empty(); // The kernel is too old, or forbids io_uring.
        }
    }

    @Override
    public Optional<FutexWatch> openFutexWatch(long futex, int sleepingValue, Lifetime lifetime) {
        try {
            futexWatch = Lifetime.build("futex watch", own -> {
                var watch = new UringFutexWatch(futex, sleepingValue, own);
                if (epolls != null) {
                    epolls.watchInFront(watch.fd(), FUTEX);
                }
                lifetime.atEnd(own::close);
                return watch;
            });
        } catch (UncheckedIOException _) {
            return Optional.empty(); // The kernel is too old, or forbids io_uring.
        }
        watch(FUTEX, futexWatch.fd());
        pollFdCount = FUTEX + 1;
        return Optional.of(futexWatch);
    }

    private boolean mayHaveNews(UringReadiness polls, Lifetime lifetime) {
        lifetime.enter();
        try {
            int readable = polls.poll();
            if (readable > 0) {
                poller.onWaitEnded((readable & (1 << (MULTICAST - UNICAST))) != 0);
            }
            return readable != 0;
        } finally {
            lifetime.exit();
        }
    }

    /** Returns a bit for each place that is readable. */
    private int sleepInPpoll(long timeoutNs) {
        Timespec.putTimeout(timeout, timeoutNs);
        Syscall.PPOLL.callAtLength(pollFds, pollFdCount, timeout, 0, 0, 0);
        int readable = 0;
        for (int place = 0; place < pollFdCount; place++) {
            readable |= UnsafeApi.getShort(pollFd(place) + REVENTS) == 0 ? 0 : 1 << place;
        }
        return readable;
    }

    private void onWoken(int readable) {
        if ((readable & (1 << DOORBELL)) != 0) {
            doorbell.drain();
        }
        if (futexWatch != null && (readable & (1 << FUTEX)) != 0) {
            futexWatch.drain();
        }
        hasUnread = (readable & (1 << UNICAST | 1 << MULTICAST)) != 0;
        poller.onWaitEnded((readable & (1 << MULTICAST)) != 0);
    }

    private boolean hasUndelivered() {
        return unicast.hasUndelivered() || (multicast != null && multicast.hasUndelivered());
    }

    private void watch(int place, int fd) {
        UnsafeApi.putInt(pollFd(place), fd);
        UnsafeApi.putShort(pollFd(place) + EVENTS, (short) Kernel.POLLIN);
    }

    private long pollFd(int place) {
        return pollFds + (long) place * POLLFD_LENGTH;
    }

    private final class Behind implements Standby {
        private final EpollPair pair;
        private final Lifetime lifetime;
        private int readable;

        Behind(EpollPair pair, Lifetime lifetime) {
            this.pair = pair;
            this.lifetime = lifetime;
        }

        @Override
        public void handOver(long timeoutNs) {
            lifetime.enter();
            try {
                boolean isIdle = doorbell.maySleep() && !hasUnread && !hasUndelivered();
                pair.wakeWithin(isIdle ? timeoutNs : 0);
            } finally {
                lifetime.exit();
            }
        }

        @Override
        public void await() {
            lifetime.enter();
            try {
                readable = pair.sleepBehind();
            } finally {
                lifetime.exit();
            }
        }

        @Override
        public void takeBack() {
            lifetime.enter();
            try {
                onWoken(readable);
                doorbell.endWait();
            } finally {
                lifetime.exit();
            }
        }
    }
}
