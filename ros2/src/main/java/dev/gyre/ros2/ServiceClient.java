package dev.gyre.ros2;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/**
 * Calls a service. It is thread-safe and needs no executor, so a callback may call and wait.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public interface ServiceClient<Q, R> extends AutoCloseable {
    /** Its final name. */
    String name();

    /** Waits until a server can be reached, and returns false if the time is up or the thread is interrupted. */
    boolean waitForService(Duration timeout);

    /**
     * Waits for a server, if need be, and for its response. With {@link dev.gyre.Qos#INFINITE} it waits until the servers
     * that had the request, or had no room for it, have gone.
     *
     * @throws java.util.concurrent.CancellationException if the client is closed meanwhile
     * @throws dev.gyre.GyreException if those servers have gone, a server of Gyre's could not answer, the call was lost in
     *     an outage, or the response is malformed. The server may have run the request, but never twice.
     */
    R call(Q request, Duration timeout) throws TimeoutException, InterruptedException;

    /**
     * Sends a request as soon as a server has room for it. The caller may reuse it on return. The future fails as {@link
     * #call} does, and at once if 65,536 calls or 64 MiB are waiting to be sent. It completes on one of Gyre's threads, which must not be kept waiting.
     */
    CompletableFuture<R> callAsync(Q request, Duration timeout);

    /** Cancels the calls that have had no response. */
    @Override
    void close();
}
