package dev.gyre.internal.recorder;

import dev.gyre.EndpointData;
import dev.gyre.SampleInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Copies of samples that wait for their publishers' definitions, since a file must have a schema before its messages. */
final class WaitingSamples {
    private static final long MAX_BYTES = 256 << 20;

    /** What a sample takes besides its payload, so that tiny ones are bounded too. */
    private static final int OVERHEAD = 128;

    record Sample(EndpointData publisher, UnsafeBuffer payload, long number, long receptionNs, long sourceNs) {}

    /** What all the topics of a recording have waiting. */
    static final class Budget {
        private long bytes;
    }

    private final Deque<Sample> samples = new ArrayDeque<>();
    private final Budget budget;

    WaitingSamples(Budget budget) {
        this.budget = budget;
    }

    void add(EndpointData publisher, DirectBuffer payload, SampleInfo info) {
        byte[] copy = new byte[payload.capacity()];
        payload.getBytes(0, copy);
        samples.add(new Sample(
                publisher,
                new UnsafeBuffer(copy),
                info.sequenceNumber(),
                info.receptionTimestampNs(),
                info.sourceTimestampNs()));
        budget.bytes += copy.length + OVERHEAD;
    }

    boolean isEmpty() {
        return samples.isEmpty();
    }

    boolean isOverBudget() {
        return budget.bytes > MAX_BYTES;
    }

    Sample oldest() {
        return samples.getFirst();
    }

    void removeOldest() {
        budget.bytes -= samples.removeFirst().payload.capacity() + OVERHEAD;
    }

    int size() {
        return samples.size();
    }
}
