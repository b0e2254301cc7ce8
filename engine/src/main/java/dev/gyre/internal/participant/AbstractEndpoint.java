package dev.gyre.internal.participant;

import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Latency;
import dev.gyre.Metrics;
import dev.gyre.Qos;
import dev.gyre.Topic;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.discovery.LocalEndpoint;
import dev.gyre.internal.history.SlotPool;
import dev.gyre.internal.metrics.EndpointMetrics;
import dev.gyre.internal.protocol.Clock;
import dev.gyre.internal.protocol.RtpsReader;
import dev.gyre.internal.protocol.Signal;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** What a writer and a reader do alike. */
abstract sealed class AbstractEndpoint implements Endpoint permits LocalWriter, LocalReader {
    static final long LINGER_NS = TimeUnit.SECONDS.toNanos(1);

    final SlotPool pool = new SlotPool();
    final Host host;
    final Clock clock;
    final EndpointMetrics metrics;
    final LocalEndpoint discovered;

    private final LocalParticipant participant;
    private final Qos qos;

    AbstractEndpoint(LocalParticipant participant, Guid guid, boolean isWriter, Topic<?, ?, ?> topic, Qos qos) {
        this.participant = participant;
        this.host = participant.host();
        this.clock = host.clock();
        this.qos = qos;
        this.metrics = new EndpointMetrics(isWriter ? Latency.WRITE : Latency.RECEIVE_TO_DELIVERY);
        this.discovered = new LocalEndpoint(guid, isWriter, topic.name(), topic.type(), qos, metrics.counters());
        if (qos.reservedSamples() > 0) {
            int length = qos.reservedSampleLength();
            pool.reserve(qos.reservedSamples(), isWriter ? length : RtpsReader.capacityFor(length));
        }
    }

    abstract boolean isClosed();

    /** Waits for what should happen before a close. */
    abstract void linger(long timeoutNs);

    /** Called once, under the participant's lock. */
    abstract void release();

    @Override
    public final Guid guid() {
        return discovered.guid();
    }

    @Override
    public final Qos qos() {
        return qos;
    }

    @Override
    public final int matched() {
        return isClosed() ? 0 : discovered.matched();
    }

    @Override
    public final Metrics metrics() {
        return metrics;
    }

    @Override
    public final void close() {
        linger(LINGER_NS);
        participant.release(this);
    }

    /** Waits for a condition, but not past a close. */
    final boolean await(Signal signal, BooleanSupplier condition, long timeoutNs) {
        return host.await(signal, () -> isClosed() || condition.getAsBoolean(), timeoutNs) && !isClosed();
    }

    static long toNanos(Duration timeout) {
        return Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    }
}
