package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.agrona.DirectBuffer;

/** Payloads that wait to be printed. The oldest make way, so that a slow terminal never holds a publisher back. */
final class Backlog {
    private static final int MAX_SAMPLES = 16_384;
    private static final long MAX_BYTES = 64 << 20;
    private static final long PATIENCE_MS = 20;

    /** A payload, and who wrote it. */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed from one thread to another.
    record Entry(byte[] payload, EndpointData publisher) {}

    private final Deque<Entry> payloads = new ArrayDeque<>();
    private long bytes;
    private long dropped;

    void add(DirectBuffer payload, EndpointData publisher) {
        byte[] copy = new byte[payload.capacity()];
        payload.getBytes(0, copy);
        synchronized (this) {
            while (!payloads.isEmpty() && (payloads.size() == MAX_SAMPLES || bytes + copy.length > MAX_BYTES)) {
                bytes -= payloads.remove().payload.length;
                dropped++;
            }
            payloads.add(new Entry(copy, publisher));
            bytes += copy.length;
            notifyAll();
        }
    }

    /** Waits a moment at most. */
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's, which has other reasons to stop.
    synchronized Optional<Entry> take() {
        try {
            if (payloads.isEmpty()) {
                wait(PATIENCE_MS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Optional<Entry> oldest = Optional.ofNullable(payloads.poll());
        oldest.ifPresent(entry -> bytes -= entry.payload.length);
        return oldest;
    }

    synchronized long dropped() {
        return dropped;
    }
}
