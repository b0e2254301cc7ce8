package dev.gyre;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What writers and readers have in common. A call that waits returns false when its time is up, the endpoint closes or
 * the thread is interrupted, which it then stays.
 */
public interface Endpoint extends AutoCloseable {
    Guid guid();

    Qos qos();

    /**
     * Changes the policies that may change: deadline, latency budget, lifespan, ownership strength, transport
     * priority, minimum separation, autodispose, partitions and user data. The endpoint is announced and matched again.
     *
     * @throws IllegalArgumentException if another policy differs, or the QoS is inconsistent; it names the policies
     */
    void qos(Qos qos);

    /** The number of endpoints matched now. */
    int matched();

    /** How samples travel to or from each endpoint that is matched now. It is a copy. */
    Map<Guid, DataPath> paths();

    /**
     * Waits until at least {@code count} endpoints are matched. A writer also waits until those readers know of it, so
     * that what it writes next reaches them.
     */
    boolean waitForMatch(int count, Duration timeout);

    /**
     * A status as it is now. Asking for it resets its {@linkplain #condition condition}.
     *
     * @throws IllegalArgumentException if this kind of endpoint has no such status
     */
    <S extends Status> S status(Class<S> kind);

    /** Triggered while a status has changed since it was last asked for. It is the same object each time. */
    Condition condition(Class<? extends Status> kind);

    /**
     * Calls a listener when a status changes, and at once if it has changed before. Listeners share one thread that
     * does nothing else. One that falls behind sees only the latest value, and what it throws is logged.
     */
    <S extends Status> Watch watch(Class<S> kind, Consumer<? super S> listener);

    Metrics metrics();

    /**
     * Finds out why samples do not arrive, as {@code gyre doctor} does, for the pairs that this endpoint is in. It waits
     * up to the timeout for a missing peer, and up to that again for samples: about two seconds in all when all is well.
     * A reader's participant subscribes a second time meanwhile, so the reader's own samples are left alone.
     */
    Diagnosis diagnose(Duration timeout);

    boolean isClosed();

    /** Always succeeds, however often it is called. Loans and samples in hand stay valid until they are closed. */
    @Override
    void close();
}
