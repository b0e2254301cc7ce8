package dev.gyre.internal.transport;

/**
 * A socket that only sends, from a port that the kernel picks. What waits in it for a slow link takes no room in any
 * other socket. A {@link DatagramBatch} names it, and any of the transport's senders may then send that.
 */
public interface SendSocket extends AutoCloseable {
    /** Sets about how many bytes may wait in it. Any thread may call it, and after a close it does nothing. */
    void bufferLength(int bytes);

    /** A batch that still names it leaves by the transport's own socket. */
    @Override
    void close();
}
