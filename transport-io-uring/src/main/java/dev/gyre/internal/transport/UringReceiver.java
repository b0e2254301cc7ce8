package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Syscall;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Receives through standing multishot requests: one for each socket, and a poll of the doorbell.
 *
 * <p>A request belongs to the thread that submitted it: it makes progress only when that thread enters the kernel,
 * and fails once the thread is dead. So a thread that takes over cancels the requests and submits a new generation.
 * A request's user data is its generation in the upper half and its index in the lower.
 */
final class UringReceiver implements Receiver {
    private static final int SUBMISSIONS = 4;
    private static final int BULK_BUFFERS = 64;
    private static final int LIGHT_BUFFERS = 8;

    /** Holds a completion for every buffer of both sockets, with as many to spare for those that carry none. */
    private static final int COMPLETIONS_PER_BUFFER = 4;

    private static final long CLOSE_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(2);
    private static final long NO_THREAD = 0;

    private final IoUring ring;
    private final Doorbell doorbell;

    /** By request index. The doorbell's index follows the sockets'. */
    private final ProvidedBuffers[] buffers;

    private final int allRequests;

    /** A bit for each request that the current generation lacks. */
    private int unarmed;

    private int inFlight;
    private int generation;
    private long ownerThreadId = NO_THREAD;

    UringReceiver(List<UdpSocket> sockets, Doorbell doorbell, boolean bulk, Lifetime lifetime) {
        int count = bulk ? BULK_BUFFERS : LIGHT_BUFFERS;
        this.doorbell = doorbell;
        ring = new IoUring(SUBMISSIONS, count * COMPLETIONS_PER_BUFFER, lifetime);
        buffers = new ProvidedBuffers[sockets.size()];
        for (int i = 0; i < buffers.length; i++) {
            buffers[i] = new ProvidedBuffers(ring, sockets.get(i), i, count, lifetime);
        }
        allRequests = (1 << (buffers.length + 1)) - 1;
        lifetime.atEnd(this::finishRequests);
    }

    /** Tries everything that the transport asks of io_uring on an unbound socket, and says what failed. */
    static Optional<String> probe() {
        Lifetime lifetime = new Lifetime("probe");
        try {
            new UringReceiver(List.of(new UdpSocket(lifetime)), new Doorbell(lifetime), false, lifetime)
                    .poll((_, _, _, _) -> {}, 1);
            return Optional.empty();
        } catch (UncheckedIOException e) {
            return Optional.ofNullable(e.getMessage());
        } finally {
            lifetime.close();
        }
    }

    @Override
    public int poll(DatagramHandler handler, int limit) {
        takeOver();
        int datagrams = 0;
        boolean mayEnter = true;
        while (datagrams < limit) {
            if (ring.hasCompletion()) {
                int delivered = complete(handler);
                datagrams += delivered;
                mayEnter |= delivered > 0;
            } else {
                arm();
                if (!mayEnter || !ring.needsEntering()) {
                    break;
                }
                ring.enter(0);
                mayEnter = false;
            }
        }
        return datagrams;
    }

    @Override
    public void await(long timeoutNs) {
        takeOver();
        // An old ring of the doorbell, or the end of a request, must not cut this wait short.
        while (ring.hasCompletion() && ring.bufferId() < 0) {
            consume();
        }
        if (!ring.hasCompletion() && doorbell.maySleep()) {
            arm();
            ring.await(timeoutNs);
        }
        doorbell.endWait();
    }

    private void takeOver() {
        // The kernel knows a virtual thread as its carrier, which changes. The sign keeps the two kinds of id apart.
        Thread thread = Thread.currentThread();
        long threadId = thread.isVirtual() ? -Syscall.GETTID.callBriefly(0, 0, 0, 0, 0, 0) : thread.threadId();
        if (threadId != ownerThreadId) {
            ownerThreadId = threadId;
            retireGeneration();
        }
    }

    private void retireGeneration() {
        inFlight -= ring.withdraw();
        if (inFlight > 0) {
            ring.cancelAll();
        }
        generation++;
        unarmed = allRequests;
    }

    private void arm() {
        for (; unarmed != 0; unarmed &= unarmed - 1) {
            int index = Integer.numberOfTrailingZeros(unarmed);
            long userData = ((long) generation << Integer.SIZE) | index;
            if (index < buffers.length) {
                buffers[index].queueReceive(userData);
            } else {
                // Every write completes this poll anew, so the eventfd need never be read.
                ring.queueMultishotPoll(doorbell.fd(), userData);
            }
            inFlight++;
        }
    }

    private int complete(DatagramHandler handler) {
        int index = (int) ring.userData();
        int result = ring.result();
        int bufferId = ring.bufferId();
        consume();
        if (result == -Errno.EINVAL) {
            // Unlike a lack of buffers or a cancellation, this would meet the next request too.
            IoUring.check(result, "receive through io_uring");
        }
        if (bufferId < 0) {
            return 0;
        }
        if (result < 0) {
            buffers[index].provide(bufferId);
            return 0;
        }
        return buffers[index].deliver(bufferId, result, handler);
    }

    private void consume() {
        if (ring.isLastOfRequest()) {
            inFlight--;
            long userData = ring.userData();
            if ((int) (userData >>> Integer.SIZE) == generation) {
                unarmed |= 1 << (int) userData;
            }
        }
        ring.consumeCompletion();
    }

    /**
     * A request holds its socket open, and closing the ring ends requests only some time later. So they are ended
     * here. Unregistering the buffers, which comes next, takes the lock under which the kernel lets go of the sockets.
     */
    private void finishRequests() {
        retireGeneration();
        long deadlineNs = System.nanoTime() + CLOSE_TIMEOUT_NS;
        while (inFlight > 0 && deadlineNs - System.nanoTime() > 0) {
            if (ring.hasCompletion()) {
                consume();
            } else {
                ring.await(deadlineNs - System.nanoTime());
            }
        }
    }
}
