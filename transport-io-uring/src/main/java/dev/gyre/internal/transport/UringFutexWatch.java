package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;

/**
 * Keeps a futex wait standing in an io_uring (Linux 6.7), while its thread sleeps on the sockets by a plain call. The
 * kernel finishes a request on the thread that submitted it, so the futex's waker wakes that very thread. The sleep also
 * watches the ring's descriptor, for a wait that has ended before it.
 */
final class UringFutexWatch implements FutexWatch {
    private static final int SUBMISSIONS = 1;

    /** Each change of thread may leave a cancelled request's completion. */
    private static final int COMPLETIONS = 8;

    private final IoUring ring;
    private final StandingRequests requests;
    private final Lifetime lifetime;

    /** @throws java.io.UncheckedIOException if the kernel cannot do it */
    UringFutexWatch(long futex, int sleepingValue, Lifetime lifetime) {
        this.lifetime = lifetime;
        ring = new IoUring(SUBMISSIONS, COMPLETIONS, lifetime);
        checkKernel();
        requests = new StandingRequests(
                ring, 1, (_, userData) -> ring.queueFutexWait(futex, sleepingValue, userData), lifetime);
    }

    int fd() {
        return ring.fd();
    }

    @Override
    public void arm() {
        lifetime.enter();
        try {
            requests.takeOver();
            drain();
            requests.arm();
            if (ring.needsEntering()) {
                ring.enter(0);
            }
        } finally {
            lifetime.exit();
        }
    }

    /** Makes the descriptor unreadable again. */
    void drain() {
        do {
            if (ring.needsEntering()) {
                ring.enter(0);
            }
        } while (consumeOne());
    }

    private boolean consumeOne() {
        boolean hasOne = ring.hasCompletion();
        if (hasOne) {
            requests.consume();
        }
        return hasOne;
    }

    /** A kernel that knows the request refuses to wait on a word that does not have the value. */
    private void checkKernel() {
        ring.queueFutexWait(Kernel.allocate(Integer.BYTES, lifetime), 1, 0);
        ring.enter(1);
        if (!ring.hasCompletion() || ring.result() != -Errno.EAGAIN) {
            throw Errno.failure("wait for a futex with io_uring", "it needs Linux 6.7 or later");
        }
        ring.consumeCompletion();
    }
}
