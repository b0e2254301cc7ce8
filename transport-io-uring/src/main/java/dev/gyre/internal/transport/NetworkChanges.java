package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.linux.Syscall;
import dev.gyre.internal.linux.Timespec;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.agrona.UnsafeApi;

/** Sleeps until an interface, an address or a route of this host changes, as the kernel tells through rtnetlink(7). */
public final class NetworkChanges implements AutoCloseable {
    private static final int AF_NETLINK = 16;
    private static final int SOCK_RAW = 3;
    private static final int NETLINK_ROUTE = 0;
    private static final int RTMGRP_LINK_AND_ADDRESSES = 0x1 | 0x10 | 0x100;
    private static final int RTMGRP_ROUTES_AND_RULES = 0x40 | 0x400 | 0x80;

    // struct sockaddr_nl, and struct pollfd
    private static final int SOCKADDR_LENGTH = 12;
    private static final int SOCKADDR_GROUPS = 8;
    private static final int POLLFD_LENGTH = 8;
    private static final int POLLFD_EVENTS = 4;

    /** A storm of changes must not keep the caller from looking at them. */
    private static final int MAX_DISCARDED = 1024;

    private final Lifetime lifetime;
    private final Doorbell doorbell;
    private final int fd;
    private final long timeout;
    private final long pollFds;
    private final long scratch;

    private NetworkChanges(Lifetime lifetime) {
        this.lifetime = lifetime;
        doorbell = new Doorbell(lifetime);
        fd = Kernel.own(
                Syscall.SOCKET.call(AF_NETLINK, SOCK_RAW | Kernel.CLOEXEC_NONBLOCK, NETLINK_ROUTE),
                "open a netlink socket",
                lifetime);
        timeout = Kernel.allocate(Timespec.LENGTH + 2 * POLLFD_LENGTH + SOCKADDR_LENGTH, lifetime);
        pollFds = timeout + Timespec.LENGTH;
        scratch = pollFds + 2 * POLLFD_LENGTH;
        UnsafeApi.putShort(scratch, (short) AF_NETLINK);
        UnsafeApi.putInt(scratch + SOCKADDR_GROUPS, RTMGRP_LINK_AND_ADDRESSES | RTMGRP_ROUTES_AND_RULES);
        Errno.check(Syscall.BIND.call(fd, scratch, SOCKADDR_LENGTH), "ask for changes of the network");
        watch(pollFds, fd);
        watch(pollFds + POLLFD_LENGTH, doorbell.fd());
    }

    /** Empty off Linux, and where netlink is denied. */
    public static Optional<NetworkChanges> open() {
        try {
            return Linux.unavailableReason().isPresent()
                    ? Optional.empty()
                    : Optional.of(Lifetime.build("watch of the network", NetworkChanges::new));
        } catch (UncheckedIOException denied) {
            return Optional.empty();
        }
    }

    /** Returns once something may have changed since the last call, the time is up or this is closed. */
    public void await(long timeoutNs) {
        if (!lifetime.tryEnter()) {
            return;
        }
        try {
            if (doorbell.maySleep()) {
                Timespec.putTimeout(timeout, timeoutNs);
                Syscall.PPOLL.callAtLength(pollFds, 2, timeout, 0, 0, 0);
            }
            doorbell.endWait();
            // What has changed is of no interest, and a short read discards the rest of a message.
            int discarded = 0;
            while (discarded < MAX_DISCARDED && Syscall.READ.call(fd, scratch, SOCKADDR_LENGTH) != -Errno.EAGAIN) {
                discarded++;
            }
        } finally {
            lifetime.exit();
        }
    }

    /** Any thread may call it. */
    @Override
    public void close() {
        lifetime.close();
        doorbell.ring();
    }

    private static void watch(long pollFd, int fd) {
        UnsafeApi.putInt(pollFd, fd);
        UnsafeApi.putShort(pollFd + POLLFD_EVENTS, (short) Kernel.POLLIN);
    }
}
