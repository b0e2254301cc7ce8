package dev.gyre.internal.rtps.writer;

import dev.gyre.Qos;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.runtime.Task;
import java.util.concurrent.TimeUnit;

/** The changes that a writer is holding back, and when it must let them go. */
final class Batch {
    private static final int CHANGE_OVERHEAD = MessageWriter.INFO_TS_LENGTH + MessageWriter.DATA_HEADER_LENGTH;

    /** Short of a whole datagram, so that the change that fills a batch usually fits in too. */
    private static final int MAX_BYTES = Route.MAX_DATAGRAM_LENGTH - 4096;

    private final long maxDelayNs;
    private final int maxChanges;
    private int changes;
    private int bytes;
    private long deadlineNs = Task.NEVER;

    Batch(Qos qos) {
        maxDelayNs = Math.min(TimeUnit.NANOSECONDS.convert(qos.batching()), TimeUnit.DAYS.toNanos(1));
        // A keep-all history must not fill with what has not had its turn.
        maxChanges = qos.isKeepAll() ? Math.max(1, qos.maxSamples() / 4) : Integer.MAX_VALUE;
    }

    /** Returns whether the batch can wait for more. */
    boolean add(int length, long nowNs) {
        bytes += CHANGE_OVERHEAD + length;
        return addDirect(1, nowNs);
    }

    /** As {@link #add}, for changes that are in rings, and so need fit no datagram. */
    boolean addDirect(int count, long nowNs) {
        if (changes == 0) {
            deadlineNs = nowNs + maxDelayNs;
        }
        changes += count;
        return nowNs < deadlineNs && changes < maxChanges && bytes < MAX_BYTES;
    }

    /** Adds changes that are known not to fill it, whose submessages have this length in all. */
    void addWithin(int count, int length) {
        changes += count;
        bytes += length;
    }

    int bytesLeft() {
        return MAX_BYTES - bytes;
    }

    /** How many more changes fill it. */
    int room() {
        return Math.max(1, maxChanges - changes);
    }

    /** Whether it never holds a change back. */
    boolean isOff() {
        return maxDelayNs == 0;
    }

    boolean isEmpty() {
        return changes == 0;
    }

    long deadlineNs() {
        return deadlineNs;
    }

    void clear() {
        changes = 0;
        bytes = 0;
        deadlineNs = Task.NEVER;
    }
}
