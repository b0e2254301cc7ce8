package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Publishes samples on a topic. The calling thread serializes a sample into the history and sends it from there,
 * allocating nothing. Threads may share a writer.
 *
 * @param <T> the plain form of a sample
 * @param <B> the builder that writes a sample into a loan
 */
public interface DataWriter<T, B> extends Endpoint {

    /** The loans of one writer that may be open at once. */
    int MAX_LOANS = 64;

    /** Publishes a sample, which the caller may reuse on return. */
    @CheckReturnValue
    WriteResult write(T sample);

    @CheckReturnValue
    WriteResult write(T sample, WriteOptions options);

    /**
     * Lends room for any sample of a type whose size is bounded, counting an unbounded string as 255 bytes. For other
     * types the room is the length given to {@link Qos#reserve}, or a quarter more than the longest sample that this
     * writer has written or been {@linkplain Participant#warmUp warmed up} with, whichever is more.
     *
     * @throws IllegalStateException if the type has no bound and none of those is known
     */
    Loan<B> loan();

    /** Lends room in the history for a sample of at most {@code maxBytes}, its encapsulation header included. */
    Loan<B> loan(int maxBytes);

    /**
     * Takes an instance's place among {@link Qos#maxInstances()} and starts its deadline, as writing it would, but
     * sends nothing. Only the key of the sample counts, here and in the next two, which all need a keyed type.
     *
     * @return null if the writer has as many instances as it may
     */
    @Nullable
    InstanceHandle register(T key);

    /** Tells readers that an instance no longer exists. It stays registered, and writing it brings it back. */
    @CheckReturnValue
    WriteResult dispose(T key);

    @CheckReturnValue
    WriteResult dispose(T key, WriteOptions options);

    /**
     * Tells readers that this writer has finished with an instance, and frees its place. With {@link Qos#autodispose()}
     * it also disposes it. For an instance that is not registered there is nothing to send.
     */
    @CheckReturnValue
    WriteResult unregister(T key);

    @CheckReturnValue
    WriteResult unregister(T key, WriteOptions options);

    /** Shows that this writer is alive, as a write does. */
    void assertLiveliness();

    /** Sends the samples that {@linkplain Qos#batching batching} holds back. */
    void flush();

    /**
     * Waits until every matched reliable reader has acknowledged everything written so far. A reader that is lost
     * meanwhile is no longer waited for, and shows in {@link Counter#SAMPLES_ABANDONED}.
     */
    boolean waitForAcknowledgments(Duration timeout);

    /**
     * With {@link Qos#autodispose()}, disposes its instances. It waits for its readers for as long as one of them makes
     * progress, and gives up after a second in which none has. What it abandons is logged.
     */
    @Override
    void close();
}
