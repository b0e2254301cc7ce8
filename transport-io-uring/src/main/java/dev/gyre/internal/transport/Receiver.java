package dev.gyre.internal.transport;

/** The half of a {@link NativeTransport} that polls and waits. */
interface Receiver {
    int poll(DatagramHandler handler, int limit);

    void await(long timeoutNs);
}
