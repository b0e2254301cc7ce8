package dev.gyre.internal.participant;

import dev.gyre.Condition;
import dev.gyre.DataPath;
import dev.gyre.Diagnosis;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Metrics;
import dev.gyre.Publisher;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.TopicDescription;
import dev.gyre.Watch;
import dev.gyre.internal.agent.Failure;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.discovery.Description;
import dev.gyre.internal.discovery.LocalEndpoint;
import dev.gyre.internal.doctor.Subject;
import dev.gyre.internal.metrics.EndpointMetrics;
import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.metrics.MetricsRecord;
import dev.gyre.internal.policy.QosRules;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.reader.RtpsReader;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.shm.file.PrivateMemory;
import dev.gyre.internal.shm.ring.WriterFile;
import dev.gyre.internal.status.EndpointLosses;
import dev.gyre.internal.status.Statuses;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a writer and a reader do alike. */
abstract sealed class AbstractEndpoint implements Endpoint permits LocalWriter, LocalReader {
    private static final int MAX_SLOTS_IN_FLIGHT = 32;
    private static final int BYTES_IN_FLIGHT = 1 << 20;
    private static final int MAX_PREPARED_SLOTS = 1024;
    private static final int MAX_PREPARED_BYTES = 32 << 20;

    final @Nullable WriterFile file;
    final SlotPool pool;
    final LocalParticipant participant;
    final AbstractGroup group;
    final TopicDescription<?> topic;
    final Host host;
    final Clock clock;
    final Failure failure;
    final EndpointMetrics metrics;
    final EndpointLosses losses;
    final LocalEndpoint discovered;

    private final Guid guid;
    private volatile Qos qos;

    /** It throws before it has taken anything that would need releasing. */
    AbstractEndpoint(AbstractGroup group, Guid guid, TopicDescription<?> topic, Qos qos) {
        this.participant = group.participant;
        this.group = group;
        this.guid = guid;
        this.topic = topic;
        this.host = participant.host();
        this.clock = host.clock();
        this.failure = participant.failure();
        this.qos = qos;
        Description description = describe();
        var subject = MetricsFile.Subject.endpoint(
                guid.entityId(),
                isWriter(),
                topic.name(),
                topic.type().name(),
                topic.type().isKeyed(),
                qos);
        MetricsRecord record = host.metricsFile().add(subject);
        this.metrics = isWriter() ? EndpointMetrics.ofWriter(record) : EndpointMetrics.ofReader(record);
        this.losses = new EndpointLosses(topic.name(), topic.type(), isWriter(), metrics.counters());
        this.discovered = new LocalEndpoint(description, metrics.counters());
        this.file = isWriter() ? host.sharedMemory().create(guid) : null;
        this.pool =
                isWriter() ? SlotPool.ofWriter(file, PrivateMemory.SOURCE) : SlotPool.ofReader(PrivateMemory.SOURCE);
        if (qos.reservedSamples() > 0) {
            int length = qos.reservedSampleLength();
            pool.reserve(qos.reservedSamples(), isWriter() ? length : RtpsReader.capacityFor(length));
        }
    }

    abstract Statuses statuses();

    /** Brings the statuses and the counters up to date. */
    void refresh() {}

    /** Takes up the policies that may change. */
    abstract void apply(Qos changed);

    /** Called once, under the participant's lock. */
    abstract void release();

    @Override
    public final Guid guid() {
        return guid;
    }

    @Override
    public final Qos qos() {
        return qos;
    }

    @Override
    public final void qos(Qos changed) {
        synchronized (participant) {
            checkOpen();
            Qos before = qos;
            QosRules.checkChange(before, changed);
            participant.reannounce(this::equals, () -> qos = changed, () -> qos = before);
            apply(changed);
        }
    }

    @Override
    public final int matched() {
        return isClosed() ? 0 : discovered.matched();
    }

    @Override
    public final Map<Guid, DataPath> paths() {
        return isClosed() ? Map.of() : discovered.paths();
    }

    @Override
    public final <S extends Status> S status(Class<S> kind) {
        refresh();
        return statuses().read(kind);
    }

    @Override
    public final Condition condition(Class<? extends Status> kind) {
        return statuses().trigger(kind);
    }

    @Override
    public final <S extends Status> Watch watch(Class<S> kind, Consumer<? super S> listener) {
        synchronized (participant) {
            checkOpen();
            return statuses().watch(kind, listener, host.listeners(), participant.listenerErrors());
        }
    }

    @Override
    public final Metrics metrics() {
        refresh();
        return metrics;
    }

    @Override
    public final Diagnosis diagnose(Duration timeout) {
        checkOpen();
        return LocalParticipant.doctorOf(participant).examine(new Subject(topic.name(), this), timeout, this::isClosed);
    }

    @Override
    public final void close() {
        participant.closeEndpoints(this::equals);
    }

    /** Throws {@link IllegalArgumentException} if the policies are inconsistent, or cannot be announced. */
    final Description describe() {
        QosRules.checkConsistent(qos, isWriter());
        return new Description(
                guid, isWriter(), topic, participant.topicData(topic.name()), qos, group.guid, group.qos());
    }

    /** Has the pool hold, in pages that have been touched, the slots that a stream of such samples will go through. */
    final void prepareFor(int length) {
        if (length > participant.limits().maxSampleLength()) {
            throw new IllegalArgumentException("A sample of " + length + " bytes is longer than maxSampleLength");
        }
        long inFlight = Math.clamp(BYTES_IN_FLIGHT / length, 2, MAX_SLOTS_IN_FLIGHT);
        long kept = Math.min(qos.depth(), qos.maxSamples()) + inFlight;
        int count = Math.clamp(MAX_PREPARED_BYTES / length, 1, (int) Math.min(kept, MAX_PREPARED_SLOTS));
        pool.touch(count, isWriter() ? length : RtpsReader.capacityFor(length));
    }

    final void checkOpen() {
        if (isClosed()) {
            throw closed();
        }
        failure.check();
    }

    final IllegalStateException closed() {
        return new IllegalStateException("The " + (isWriter() ? "writer" : "reader") + " is closed");
    }

    /** Waits for a condition, but not past a close. */
    final boolean await(Signal signal, BooleanSupplier condition, long timeoutNs) {
        failure.check();
        return host.await(signal, () -> isClosed() || condition.getAsBoolean(), timeoutNs) && !isClosed();
    }

    static long toNanos(Duration timeout) {
        return Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    }

    private boolean isWriter() {
        return group instanceof Publisher;
    }
}
