package dev.gyre.internal.transport;

/** A {@link SendSocket} on Linux. Its descriptor is valid between {@link Lifetime#tryEnter} and the exit. */
record NativeSendSocket(UdpSocket socket, Lifetime lifetime) implements SendSocket {
    @Override
    public void bufferLength(int bytes) {
        if (lifetime.tryEnter()) {
            try {
                socket.resizeSendBuffer(bytes);
            } finally {
                lifetime.exit();
            }
        }
    }

    @Override
    public void close() {
        lifetime.close();
    }
}
