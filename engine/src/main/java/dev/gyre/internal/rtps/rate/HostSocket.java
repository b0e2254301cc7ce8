package dev.gyre.internal.rtps.rate;

import dev.gyre.internal.transport.SendSocket;

/**
 * The socket for one host's bulk, or for its samples of one DSCP. Its buffer holds a few milliseconds of data, as with
 * Linux's TCP Small Queues. So a full buffer shows the interface's limit early, and others find little ahead of them.
 */
final class HostSocket {
    private static final int INITIAL_LENGTH = 32 << 10;
    private static final int MIN_LENGTH = 8 << 10;
    private static final int MAX_LENGTH = 4 << 20;

    final SendSocket socket;
    final int dscp;

    private volatile int length;

    HostSocket(SendSocket socket, int dscp) {
        this.socket = socket;
        this.dscp = dscp;
        resize(INITIAL_LENGTH);
    }

    int length() {
        return length;
    }

    void resize(long bytes) {
        int bounded = Math.clamp(bytes, MIN_LENGTH, MAX_LENGTH);
        if (bounded != length) {
            length = bounded;
            socket.bufferLength(bounded);
        }
    }
}
