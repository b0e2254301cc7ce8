package dev.gyre.internal.transport;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides which sockets a poll reads, where every read is a system call. A spinning thread makes one call a poll: it
 * looks at the multicast socket only now and then, and returns with the first datagram that ends a silence instead of
 * asking for a second. A thread that polls seldom reads everything every time.
 */
final class SocketPoller {
    /** Polls that follow each other more closely than this are a spin. */
    private static final long SPIN_NS = TimeUnit.MICROSECONDS.toNanos(50);

    /** One socket. */
    interface Source {
        /** Hands over about {@code limit} datagrams at most. A limit of 1 costs one system call at most. */
        int read(DatagramHandler handler, int limit);

        /** As a read of 1, from a socket that was empty a moment ago. So a datagram needs no stamp. */
        default int readAgain(DatagramHandler handler) {
            return read(handler, 1);
        }
    }

    private final Source unicast;
    private final @Nullable Source multicast;
    private long silentUntilNs = System.nanoTime();
    private long multicastDueNs = silentUntilNs;
    private boolean isFirstAfterWait;

    SocketPoller(Source unicast, @Nullable Source multicast) {
        this.unicast = unicast;
        this.multicast = multicast;
    }

    int poll(DatagramHandler handler, int limit) {
        if (limit <= 0) {
            return 0;
        }
        if (isFirstAfterWait) {
            isFirstAfterWait = false;
            return unicast.read(handler, 1);
        }
        long nowNs = System.nanoTime();
        boolean wasSilent = nowNs - silentUntilNs < 0;
        int datagrams = wasSilent ? unicast.readAgain(handler) : unicast.read(handler, limit);
        silentUntilNs = datagrams == 0 ? nowNs + SPIN_NS : nowNs;
        if (multicast == null || nowNs - multicastDueNs < 0 || (wasSilent && datagrams > 0)) {
            return datagrams;
        }
        // At least one, so that a flood of unicast cannot starve the group.
        int fromGroup = multicast.read(handler, Math.max(1, limit - datagrams));
        multicastDueNs = fromGroup == 0 ? nowNs + SPIN_NS : nowNs;
        return datagrams + fromGroup;
    }

    /** Takes what a wait has learned, which is as good as a read. */
    void onWaitEnded(boolean multicastIsReadable) {
        isFirstAfterWait = !multicastIsReadable;
        if (multicastIsReadable) {
            silentUntilNs = System.nanoTime();
            multicastDueNs = silentUntilNs;
        }
    }
}
