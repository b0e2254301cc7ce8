package dev.gyre.internal.transport;

/** Sends datagrams for one thread at a time, without blocking or allocating. */
public interface DatagramSender extends AutoCloseable {
    /**
     * Sends a batch in order, and is done with its memory on return. A datagram that can never leave, for want of a
     * route for instance, is dropped and shows in {@link Transport#sendErrors()}.
     *
     * @return how many datagrams, from the front, were sent or dropped. The socket's buffer had no room for the next.
     */
    int send(DatagramBatch batch);

    @Override
    void close();
}
