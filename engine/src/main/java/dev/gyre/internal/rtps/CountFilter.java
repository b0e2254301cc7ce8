package dev.gyre.internal.rtps;

/** Drops duplicated and overtaken HEARTBEATs, ACKNACKs and the like, by their counts, which wrap. */
public final class CountFilter {
    /** A peer that forgot us starts its counts again. After this long with nothing accepted, any count will do. */
    private static final long RESTART_AFTER_NS = 500_000_000;

    private boolean isStarted;
    private int count;
    private long acceptedNs;

    /** The count to send after this one. It skips 0, which Cyclone DDS never takes as new. */
    public static int next(int count) {
        return count == -1 ? 1 : count + 1;
    }

    public boolean accept(int newCount, long nowNs) {
        if (isStarted && newCount - count <= 0 && nowNs - acceptedNs < RESTART_AFTER_NS) {
            return false;
        }
        isStarted = true;
        count = newCount;
        acceptedNs = nowNs;
        return true;
    }
}
