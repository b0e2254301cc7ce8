package dev.gyre.internal.rtps.writer;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.WriterState;

/** Finds the samples that best-effort readers are better off without, when the link to them is too slow for all. */
final class StaleSamples {
    /** A burst that the link clears in this time loses nothing. */
    static final long MAX_WAIT_NS = 100_000_000;

    /** How far to look for a newer sample of an instance. */
    private static final int MAX_LATER_CHANGES = 32;

    private StaleSamples() {}

    /** The last of the samples after a number that have all waited too long, and have a newer one. Or else that number. */
    static long lastAfter(long sequenceNumber, WriterState writer, long nowNs) {
        long lastSn = sequenceNumber;
        for (Slot next = writer.history.ceiling(lastSn + 1);
                next != null && nowNs - next.receptionNs > MAX_WAIT_NS && isSuperseded(next, writer);
                next = writer.history.ceiling(lastSn + 1)) {
            lastSn = next.sequenceNumber;
        }
        return lastSn;
    }

    private static boolean isSuperseded(Slot change, WriterState writer) {
        Slot later = change.isSample() && change.statusInfo == 0 ? change : null;
        for (int i = 0; later != null && i < MAX_LATER_CHANGES; i++) {
            later = writer.history.ceiling(later.sequenceNumber + 1);
            if (later != null
                    && later.sequenceNumber <= writer.releasedSn
                    && later.isSample()
                    && later.audience == null
                    && later.keyHashHigh == change.keyHashHigh
                    && later.keyHashLow == change.keyHashLow) {
                return true;
            }
        }
        return false;
    }
}
