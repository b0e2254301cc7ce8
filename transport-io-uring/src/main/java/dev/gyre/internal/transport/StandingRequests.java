package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Syscall;
import java.util.concurrent.TimeUnit;

/**
 * The long-lived requests of an {@link IoUring}, which are renewed when they end.
 *
 * <p>A request belongs to the thread that submitted it: it makes progress only when that thread enters the kernel,
 * and fails once the thread is dead. So a thread that takes over cancels the requests and submits a new generation.
 * A request's user data is its generation in the upper half and its index in the lower.
 */
final class StandingRequests {
    interface Maker {
        /** Queues the request with this index. */
        void queue(int index, long userData);
    }

    private static final long CLOSE_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(2);
    private static final long NO_THREAD = 0;

    private final IoUring ring;
    private final Maker maker;
    private final int allRequests;

    /** A bit for each request that the current generation lacks. */
    private int unarmed;

    private int inFlight;
    private int generation;
    private long ownerThreadId = NO_THREAD;

    /** Make it after whatever the requests use, so that they end before that is released. */
    StandingRequests(IoUring ring, int count, Maker maker, Lifetime lifetime) {
        this.ring = ring;
        this.maker = maker;
        allRequests = (1 << count) - 1;
        lifetime.atEnd(this::finish);
    }

    /** Makes the requests the calling thread's, from the next {@link #arm}. */
    void takeOver() {
        // The kernel knows a virtual thread as its carrier, which changes. The sign keeps the two kinds of id apart.
        Thread thread = Thread.currentThread();
        long threadId = thread.isVirtual() ? -Syscall.GETTID.callBriefly(0, 0, 0, 0, 0, 0) : thread.threadId();
        if (threadId != ownerThreadId) {
            ownerThreadId = threadId;
            retireGeneration();
        }
    }

    /** Queues those that are lacking. */
    void arm() {
        for (; unarmed != 0; unarmed &= unarmed - 1) {
            int index = Integer.numberOfTrailingZeros(unarmed);
            maker.queue(index, ((long) generation << Integer.SIZE) | index);
            inFlight++;
        }
    }

    /** Consumes the ring's next completion, and returns the index of its request. */
    int consume() {
        long userData = ring.userData();
        if (ring.isLastOfRequest()) {
            inFlight--;
            if ((int) (userData >>> Integer.SIZE) == generation) {
                unarmed |= 1 << (int) userData;
            }
        }
        ring.consumeCompletion();
        return (int) userData;
    }

    private void retireGeneration() {
        inFlight -= ring.withdraw();
        if (inFlight > 0) {
            ring.cancelAll();
        }
        generation++;
        unarmed = allRequests;
    }

    /** A request holds its socket open, and closing the ring ends requests only some time later. So they are ended here. */
    private void finish() {
        retireGeneration();
        long deadlineNs = System.nanoTime() + CLOSE_TIMEOUT_NS;
        while (inFlight > 0 && deadlineNs - System.nanoTime() > 0) {
            if (ring.hasCompletion()) {
                consume();
            } else {
                ring.await(deadlineNs - System.nanoTime());
            }
        }
        // Registering takes the lock under which the kernel lets go of the sockets.
        ring.cancelAll();
    }
}
