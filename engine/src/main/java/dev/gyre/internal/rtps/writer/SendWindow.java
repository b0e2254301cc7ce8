package dev.gyre.internal.rtps.writer;

/**
 * The bytes that a destination has been sent and has not acknowledged. Readers acknowledge sequence numbers, and the
 * samples may have left the history by then, so each HEARTBEAT notes how many bytes its last number stands for.
 */
final class SendWindow {
    private static final int CHECKPOINTS = 16;

    private final long[] checkpointSns = new long[CHECKPOINTS];
    private final long[] checkpointBytes = new long[CHECKPOINTS];
    private final int length;
    private long head;
    private long tail;
    private long sent;
    private long acknowledged;

    SendWindow(int length) {
        this.length = length;
    }

    boolean isOpen(long extra) {
        return outstanding() < length + extra;
    }

    long outstanding() {
        return sent - acknowledged;
    }

    void onSent(long cost) {
        sent += cost;
    }

    void checkpoint(long lastSentSn) {
        if (tail - head == CHECKPOINTS || (tail > head && checkpointSns[index(tail - 1)] == lastSentSn)) {
            tail--;
        }
        checkpointSns[index(tail)] = lastSentSn;
        checkpointBytes[index(tail++)] = sent;
    }

    void onAcknowledged(long acknowledgedSn, long lastSentSn) {
        if (acknowledgedSn >= lastSentSn) {
            acknowledged = sent;
            head = tail;
        }
        while (head < tail && checkpointSns[index(head)] <= acknowledgedSn) {
            acknowledged = checkpointBytes[index(head++)];
        }
    }

    private static int index(long position) {
        return (int) position & (CHECKPOINTS - 1);
    }
}
