package dev.gyre.internal.transport;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches sockets with io_uring's multishot polls, and leaves the reading to plain calls. The kernel tells of a datagram
 * in shared memory, so a thread that also spins on rings pays for the sockets only when they have something.
 */
final class UringReadiness {
    private static final int UNKNOWN = -1;

    private static final int SUBMISSIONS = 2;

    /** A poll that finds the queue full ends, so one that nobody looks at soon stops disturbing its thread. */
    private static final int COMPLETIONS = 8;

    /** Taking the polls over costs system calls, so threads that take turns are better off without them. */
    private static final int CALLS_TO_TAKE_OVER = 1000;

    private final IoUring ring;
    private final StandingRequests requests;
    private @Nullable Thread caller;
    private int calls;

    UringReadiness(List<UdpSocket> sockets, Lifetime lifetime) {
        ring = new IoUring(SUBMISSIONS, COMPLETIONS, lifetime);
        requests = new StandingRequests(
                ring,
                sockets.size(),
                (index, userData) -> ring.queueMultishotPoll(sockets.get(index).fd(), userData),
                lifetime);
    }

    /** Returns a bit for each socket that has become readable, or a negative number if it cannot tell. */
    @SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
    int poll() {
        Thread thread = Thread.currentThread();
        if (thread != caller || thread.isVirtual()) {
            caller = thread;
            calls = 0;
        }
        if (calls < CALLS_TO_TAKE_OVER) {
            calls++;
            return UNKNOWN;
        }
        requests.takeOver();
        requests.arm();
        if (ring.needsEntering()) {
            ring.enter(0);
        }
        int readable = 0;
        while (ring.hasCompletion()) {
            readable |= 1 << requests.consume();
        }
        return readable;
    }
}
