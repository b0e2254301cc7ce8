package dev.gyre.internal.cli.perf;

import dev.gyre.Guid;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.collections.MutableInteger;

/** Follows each writer's 32-bit sample numbers from the first that arrives. One thread counts, and any may read. */
final class Numbering {
    private final Map<Guid, MutableInteger> nextByWriter = new HashMap<>();
    private final AtomicLong samples = new AtomicLong();
    private final AtomicLong lost = new AtomicLong();
    private final AtomicLong outOfOrder = new AtomicLong();

    void onSample(Guid writer, int number) {
        MutableInteger next = nextByWriter.get(writer);
        if (next == null) {
            next = new MutableInteger(number);
            nextByWriter.put(writer, next);
        }
        int skipped = number - next.get();
        if (skipped < 0) {
            add(outOfOrder, 1);
        } else {
            add(lost, skipped);
            next.set(number + 1);
        }
        add(samples, 1);
    }

    /** Only for the counting thread, or once that has ended. */
    boolean hasHeardFrom(Guid participant) {
        return nextByWriter.keySet().stream()
                .anyMatch(writer -> writer.participant().equals(participant));
    }

    long samples() {
        return samples.getAcquire();
    }

    /** The numbers that were skipped. */
    long lost() {
        return lost.getAcquire();
    }

    /** The samples that came again, or after a later one. */
    long outOfOrder() {
        return outOfOrder.getAcquire();
    }

    private static void add(AtomicLong counter, int amount) {
        counter.setRelease(counter.getPlain() + amount);
    }
}
