package dev.gyre.internal.transport;

import org.agrona.DirectBuffer;

/** Receives datagrams. */
@FunctionalInterface
public interface DatagramHandler {
    long NO_STAMP = 0;
    int NO_SOURCE = 0;

    /** If not, a transport may give {@link #NO_SOURCE}. Asking the kernel for the address costs 0.3 µs after a sleep. */
    default boolean wantsSource() {
        return true;
    }

    /** Says when the datagrams that follow reached this host, in nanoseconds since 1970, or {@link #NO_STAMP}. */
    default void onArrival(long stampNs) {}

    /**
     * The bytes are off-heap and valid only during the call, in which the handler may send.
     *
     * @param sourceKey the sender's address, as {@link UdpAddress#hostKey()}
     */
    void onDatagram(DirectBuffer buffer, int offset, int length, int sourceKey);
}
