package dev.gyre.internal.transport;

import java.util.Optional;

/**
 * One agent's UDP sockets: a unicast socket, from which it sends, and optionally a multicast one.
 *
 * <p>One thread at a time polls, waits and uses {@link #sender()}, though not always the same thread. After a close,
 * polling, waiting and sending throw {@link IllegalStateException}, and the counters keep their last values.
 */
public interface Transport extends AutoCloseable {
    /** Hands over about {@code limit} waiting datagrams at most, without blocking, and returns how many. */
    int poll(DatagramHandler handler, int limit);

    /** Sleeps until a datagram is waiting, {@link #wake()} is called or the time is up. It may return early. */
    void await(long timeoutNs);

    /** Ends the current or the next {@link #await}. Any thread may call it, even during or after a close. */
    void wake();

    /**
     * Empty if this kind cannot offer a datagram to one sleeping thread before another. Call it once at most, before
     * anyone polls or waits.
     *
     * @throws java.io.UncheckedIOException if the kernel refuses, in which case the transport works as before
     */
    default Optional<Standby> openStandby() {
        return Optional.empty();
    }

    /** Empty if this kind or this kernel cannot offer it. Call it once at most, before anyone polls or waits. */
    default Optional<Readiness> openReadiness() {
        return Optional.empty();
    }

    /**
     * Empty if this kind or this kernel cannot offer it. The thread that polls may call it, once it has opened any standby,
     * and until it has succeeded. The futex must stay mapped until the close.
     */
    default Optional<FutexWatch> openFutexWatch(long futex, int sleepingValue) {
        return Optional.empty();
    }

    /** The polling thread's sender, which closes with the transport. */
    DatagramSender sender();

    /** A sender for other threads, from the same socket. Close it before the transport. */
    DatagramSender newSender();

    /**
     * Opens another socket for the senders. Any thread may call it. Close the socket before the transport.
     *
     * @param dscp the Differentiated Services code point of its datagrams, from 0 to 63
     * @throws java.io.UncheckedIOException if the process is out of descriptors
     */
    SendSocket openSendSocket(int dscp);

    /**
     * Hears the group on one more interface. Any thread may call it, and after a close it does nothing.
     *
     * @throws java.io.UncheckedIOException if the interface has gone, or the kernel allows no more memberships
     */
    void join(int interfaceIndex);

    /** Undoes a {@link #join}, even if the interface has gone. */
    void leave(int interfaceIndex);

    /** The bytes that the kernel lets wait in the unicast socket, its own overhead included. */
    int receiveBufferLength();

    /** Datagrams that could not be sent. Any thread may ask. */
    long sendErrors();

    /** Datagrams that the kernel dropped at these sockets, or 0 where it does not tell. Any thread may ask. */
    long receiveDrops();

    /** Call it once nobody polls, waits or sends any more. The ports are free on return. */
    @Override
    void close();
}
