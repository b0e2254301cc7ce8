package dev.gyre.internal.protocol;

/** When a reader may ask a writer for repairs: soon, but not again while the answer may be on its way. */
final class NackPolicy {
    private static final long MIN_INTERVAL_NS = 3_000_000;
    private static final int MAX_BACKOFF_SHIFT = 9;

    private long sentNs;
    private long askedUpToSn;
    private int backoffShift = -1;

    /** When the next request may go, given the first change that is missing. */
    long allowedNs(long firstMissingSn) {
        return firstMissingSn > askedUpToSn ? 0 : sentNs + (MIN_INTERVAL_NS << Math.max(0, backoffShift));
    }

    void onSent(long lastAskedSn, long nowNs) {
        sentNs = nowNs;
        askedUpToSn = lastAskedSn;
        backoffShift = Math.min(backoffShift + 1, MAX_BACKOFF_SHIFT);
    }

    /** Requests back off only while the writer is silent. */
    void onWriterHeard() {
        backoffShift = -1;
    }
}
