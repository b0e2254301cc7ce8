package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** Receives through standing multishot requests: one for each socket, and a poll of the doorbell. */
final class UringReceiver implements Receiver {
    private static final int SUBMISSIONS = 4;
    private static final int BULK_BUFFERS = 64;
    private static final int LIGHT_BUFFERS = 8;

    /** Holds a completion for every buffer of both sockets, with as many to spare for those that carry none. */
    private static final int COMPLETIONS_PER_BUFFER = 4;

    private final IoUring ring;
    private final Doorbell doorbell;

    /** By request index. The doorbell's index follows the sockets'. */
    private final ProvidedBuffers[] buffers;

    private final StandingRequests requests;

    UringReceiver(List<UdpSocket> sockets, Doorbell doorbell, boolean bulk, Lifetime lifetime) {
        int count = bulk ? BULK_BUFFERS : LIGHT_BUFFERS;
        this.doorbell = doorbell;
        ring = new IoUring(SUBMISSIONS, count * COMPLETIONS_PER_BUFFER, lifetime);
        buffers = new ProvidedBuffers[sockets.size()];
        for (int i = 0; i < buffers.length; i++) {
            buffers[i] = new ProvidedBuffers(ring, sockets.get(i), i, count, lifetime);
            if (bulk) {
                sockets.get(i).takeTrains();
            }
        }
        requests = new StandingRequests(ring, buffers.length + 1, this::queue, lifetime);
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
        requests.takeOver();
        int datagrams = 0;
        boolean mayEnter = true;
        while (datagrams < limit) {
            if (ring.hasCompletion()) {
                int delivered = complete(handler);
                datagrams += delivered;
                mayEnter |= delivered > 0;
            } else {
                requests.arm();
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
        requests.takeOver();
        // An old ring of the doorbell, or the end of a request, must not cut this wait short.
        while (ring.hasCompletion() && ring.bufferId() < 0) {
            requests.consume();
        }
        if (!ring.hasCompletion() && doorbell.maySleep()) {
            requests.arm();
            ring.await(timeoutNs);
        }
        doorbell.endWait();
    }

    private void queue(int index, long userData) {
        if (index < buffers.length) {
            buffers[index].queueReceive(userData);
        } else {
            // Every write completes this poll anew, so the eventfd need never be read.
            ring.queueMultishotPoll(doorbell.fd(), userData);
        }
    }

    private int complete(DatagramHandler handler) {
        int result = ring.result();
        int bufferId = ring.bufferId();
        int index = requests.consume();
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
}
