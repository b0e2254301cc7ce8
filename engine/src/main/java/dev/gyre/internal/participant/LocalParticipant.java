package dev.gyre.internal.participant;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DiscoveryListener;
import dev.gyre.Endpoint;
import dev.gyre.EndpointData;
import dev.gyre.GroupQos;
import dev.gyre.GuardCondition;
import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.Limits;
import dev.gyre.Metrics;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Publisher;
import dev.gyre.Qos;
import dev.gyre.Subscriber;
import dev.gyre.Topic;
import dev.gyre.TopicDescription;
import dev.gyre.UdpTransport;
import dev.gyre.WaitSet;
import dev.gyre.Watch;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.agent.Failure;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.agent.Preloader;
import dev.gyre.internal.agent.ProtocolAgent;
import dev.gyre.internal.agent.SystemHost;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.discovery.Description;
import dev.gyre.internal.discovery.Discovery;
import dev.gyre.internal.discovery.ParticipantMessages;
import dev.gyre.internal.doctor.Doctor;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.PoolTrimmer;
import dev.gyre.internal.rtps.Plane;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.reader.ReassemblyBudget;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.status.LossLog;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.agrona.CloseHelper;

/** Puts a participant together, and takes it apart in the right order. Its lock is never held on the hot path. */
public final class LocalParticipant implements Participant {
    /** Far longer than discovery is kept from running on an overloaded host. */
    private static final long REGISTRATION_TIMEOUT_NS = TimeUnit.MINUTES.toNanos(1);

    private final Set<AbstractEndpoint> endpoints = new LinkedHashSet<>();
    private final Signal closing = new Signal();
    private final PoolTrimmer trimmer = new PoolTrimmer();
    private final Topics topics;
    private final Counters listenerErrors;
    private final ParticipantOptions options;
    private final Host host;
    private final Failure failure;
    private final ProtocolCore dataCore;
    private final Discovery discovery;
    private final Metrics metrics;
    private final Doctor doctor;
    private final LossLog losses;
    private final Runnable start;
    private int lastEntityKey;
    private boolean isReleased;
    private volatile boolean isClosed;

    private LocalParticipant(ParticipantOptions options, Host host, ProtocolAgent data, ProtocolAgent meta) {
        this.host = host;
        this.failure = host.failure();
        this.options = options;
        this.dataCore = data.core();
        dataCore.shm().wakeWith(host.wakeups());
        this.discovery = new Discovery(
                host.guid(),
                options,
                host.network(),
                host.sharedMemory(),
                meta.core(),
                dataCore,
                host.clock(),
                meta.counters());
        this.topics = new Topics(discovery, () -> guid().withEntityId(EntityId.topic(nextEntityKey())));
        this.listenerErrors = meta.counters();
        this.metrics = new ParticipantMetrics(host, data, meta);
        this.doctor = new Doctor(this, options, host, discovery);
        this.losses = new LossLog(meta.counters(), host.isSecluded());
        meta.core().scheduler().wake(losses);
        meta.core().scheduler().wake(trimmer);
        this.start = () -> host.start(data, meta, discovery::onNetworkChanged);
    }

    public static Participant open(ParticipantOptions options) {
        return open(options, SystemHost.open(options));
    }

    /** It takes the host over, and closes it if it fails. */
    public static Participant open(ParticipantOptions options, Host host) {
        LocalParticipant participant = null;
        try {
            participant = assemble(options, host);
            participant.start.run();
            return participant;
        } catch (RuntimeException | Error e) {
            CloseHelper.close(e::addSuppressed, participant == null ? host::close : participant);
            throw e;
        }
    }

    private static LocalParticipant assemble(ParticipantOptions options, Host host) {
        Limits limits = options.limits();
        var dataBudget =
                new ReassemblyBudget(Plane.DATA, limits.maxReassemblyBytes(), limits.maxReassemblyBytesPerPeer());
        var data = new ProtocolAgent(host.guid(), dataBudget, host.dataTransport(), host.clock(), host.metricsFile());
        var meta = new ProtocolAgent(
                host.guid(),
                Discovery.newReassemblyBudget(),
                host.discoveryTransport(),
                host.clock(),
                host.metricsFile());
        ProtocolAgent.pair(data, meta);
        return new LocalParticipant(options, host, data, meta);
    }

    /** Closes some of a participant's endpoints, which share one time to linger in. */
    public static void closeTogether(Participant participant, Collection<? extends Endpoint> endpoints) {
        ((LocalParticipant) participant).closeEndpoints(Set.<Endpoint>copyOf(endpoints)::contains);
    }

    /** Keeps a writer's refusals out of the log, for a tool that paces itself by them and offers each sample again. */
    public static void expectRefusals(DataWriter<?, ?> writer) {
        ((LocalWriter<?, ?>) writer).expectRefusals();
    }

    public static Doctor doctorOf(Participant participant) {
        return ((LocalParticipant) participant).doctor;
    }

    @Override
    public Guid guid() {
        return host.guid();
    }

    @Override
    public long wallClockNs() {
        return host.clock().epochNs(host.clock().nowNs());
    }

    @Override
    public UdpTransport transport() {
        return host.transportKind();
    }

    @Override
    public synchronized <T, V, B> Topic<T, V, B> topic(String name, DataType<T, V, B> type) {
        checkOpen();
        var topic = new LocalTopic<>(this, name, WireType.of(type));
        topics.add(name, type.name());
        return topic;
    }

    @Override
    public <T, B> DataWriter<T, B> writer(Topic<T, ?, B> topic, Qos qos) {
        return new LocalPublisher(this, guid(), GroupQos.defaults()).writer(topic, qos);
    }

    @Override
    public <V> DataReader<V> reader(TopicDescription<V> topic, Qos qos) {
        return new LocalSubscriber(this, guid(), GroupQos.defaults()).reader(topic, qos);
    }

    @Override
    public synchronized Publisher publisher(GroupQos qos) {
        checkOpen();
        return new LocalPublisher(this, guid().withEntityId(EntityId.group(nextEntityKey(), true)), qos);
    }

    @Override
    public synchronized Subscriber subscriber(GroupQos qos) {
        checkOpen();
        return new LocalSubscriber(this, guid().withEntityId(EntityId.group(nextEntityKey(), false)), qos);
    }

    @Override
    public <T> void warmUp(Topic<T, ?, ?> topic, T sample) {
        checkOpen();
        List<AbstractEndpoint> warmed =
                endpoints(endpoint -> endpoint.topic.name().equals(topic.name()));
        if (warmed.isEmpty()) {
            throw new IllegalStateException(
                    "Make the writers and readers of " + topic.name() + " before warming it up");
        }
        int length = WireType.of(topic.type())
                .newEncoder(topic.type().representations().getFirst())
                .sizeOf(sample);
        warmed.forEach(endpoint -> endpoint.prepareFor(length));
        writersAmong(warmed).forEach(writer -> writer.onSampleLength(length));
        warmed.stream().map(Endpoint::qos).distinct().forEach(qos -> WarmUp.run(options, topic.type(), qos, sample));
    }

    @Override
    public WaitSet waitSet() {
        return new LocalWaitSet(this);
    }

    @Override
    public GuardCondition guardCondition() {
        return new LocalGuardCondition();
    }

    @Override
    public void assertLiveliness() {
        checkOpen();
        messages().onAsserted(host.clock().nowNs());
    }

    @Override
    public synchronized void userData(byte[] userData) {
        checkOpen();
        discovery.userData(ParticipantOptions.defaults().userData(userData).userData());
    }

    @Override
    public int poll() {
        return host.poll();
    }

    @Override
    public void adoptDutyCycle() {
        checkOpen();
        host.adoptDutyCycle();
    }

    @Override
    public <D> List<D> discovered(BuiltinTopic<D> topic) {
        failure.check();
        return discovery.directory().list(topic);
    }

    @Override
    public synchronized <D> Watch watch(BuiltinTopic<D> topic, DiscoveryListener<D> listener) {
        checkOpen();
        return discovery.directory().watch(topic, listener, host.listeners());
    }

    @Override
    public synchronized CompletableFuture<DynamicType> lookUpType(String topicName) {
        checkOpen();
        return TypeLookups.relay(discovery.types().typeOf(topicName), host.listeners());
    }

    @Override
    public synchronized CompletableFuture<DynamicType> lookUpType(EndpointData endpoint) {
        checkOpen();
        return TypeLookups.relay(discovery.types().typeOf(endpoint), host.listeners());
    }

    @Override
    public Metrics metrics() {
        return metrics;
    }

    /** It lingers without the lock, which the thread of a reader that it waits for may need. Each caller lingers. */
    @Override
    public void close() {
        beginClosing();
        try {
            closeEndpoints(_ -> true);
        } finally {
            releaseHost();
        }
    }

    /** Asks the discovery agent, and takes its silence for no. */
    public boolean knowsAllEndpoints() {
        return askKnowsAllEndpoints()
                .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                .join();
    }

    /** As {@link #knowsAllEndpoints}, for a thread that may not wait, as one that runs the duty cycle may not. */
    public CompletableFuture<Boolean> askKnowsAllEndpoints() {
        return discovery.knowsAllEndpoints();
    }

    Limits limits() {
        return options.limits();
    }

    Host host() {
        return host;
    }

    Failure failure() {
        return failure;
    }

    ProtocolCore dataCore() {
        return dataCore;
    }

    ParticipantMessages messages() {
        return discovery.messages();
    }

    Counters listenerErrors() {
        return listenerErrors;
    }

    boolean isClosed() {
        return isClosed;
    }

    /** Raised when {@link #isClosed()} changes. */
    Signal closing() {
        return closing;
    }

    /** Makes an endpoint, with an id from its key and whether its type has one, and registers it. */
    synchronized <E extends AbstractEndpoint> E add(
            AbstractGroup group,
            TopicDescription<?> topic,
            BiFunction<Integer, Boolean, Integer> entityId,
            Function<Guid, E> factory) {
        checkOpen();
        group.checkOpen();
        (group instanceof LocalPublisher ? Preloader.WRITER : Preloader.READER).start();
        topics.add(topic.name(), topic.type().name());
        E endpoint = factory.apply(
                guid().withEntityId(entityId.apply(nextEntityKey(), topic.type().isKeyed())));
        endpoints.add(endpoint);
        losses.add(endpoint.losses);
        trimmer.add(endpoint.pool);
        try {
            register(endpoint, endpoint.discovered.description());
        } catch (RuntimeException | Error e) {
            release(endpoint);
            throw e;
        }
        return endpoint;
    }

    synchronized byte[] topicData(String topic) {
        return topics.topicData(topic);
    }

    synchronized void topicData(String topic, byte[] topicData) {
        checkOpen();
        byte[] before = topics.topicData(topic);
        reannounce(
                endpoint -> endpoint.topic.name().equals(topic),
                () -> topics.topicData(topic, topicData),
                () -> topics.topicData(topic, before));
    }

    /** Makes a change that some endpoints announce, or undoes it if one of them cannot. */
    synchronized void reannounce(Predicate<AbstractEndpoint> isAffected, Runnable change, Runnable undo) {
        Map<AbstractEndpoint, Description> descriptions = new LinkedHashMap<>();
        change.run();
        try {
            endpoints(isAffected).forEach(endpoint -> descriptions.put(endpoint, endpoint.describe()));
        } catch (IllegalArgumentException e) {
            undo.run();
            throw e;
        }
        descriptions.forEach(this::register);
    }

    /** They share one time to linger in. */
    void closeEndpoints(Predicate<AbstractEndpoint> isClosing) {
        List<AbstractEndpoint> open = endpoints(isClosing);
        open.forEach(endpoint -> endpoint.statuses().closeWatches());
        try {
            Linger.await(writersAmong(open), host.clock());
        } catch (GyreException e) {
            if (!failure.hasHappened()) {
                throw e;
            }
        } catch (OutOfMemoryError | LinkageError e) {
            losses.onCloseFailed(e);
        } finally {
            for (AbstractEndpoint endpoint : open) {
                attempt(() -> release(endpoint));
            }
        }
    }

    /** A step of a close, whose failure must not keep the later steps from releasing what they hold. */
    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            losses.onCloseFailed(e);
        }
    }

    private synchronized void beginClosing() {
        if (!isClosed) {
            isClosed = true;
            closing.raise();
            discovery.directory().closeWatches();
        }
    }

    private synchronized void releaseHost() {
        if (!isReleased) {
            isReleased = true;
            host.stop();
            attempt(discovery::close);
            attempt(dataCore::runCommands);
            attempt(host::close);
        }
    }

    private synchronized List<AbstractEndpoint> endpoints(Predicate<AbstractEndpoint> isWanted) {
        return endpoints.stream().filter(isWanted).toList();
    }

    private synchronized void release(AbstractEndpoint endpoint) {
        if (endpoints.remove(endpoint)) {
            try {
                endpoint.release();
            } finally {
                discovery.remove(endpoint.discovered);
                endpoint.metrics.counters().record().close();
                losses.remove(endpoint.losses);
                trimmer.remove(endpoint.pool);
            }
        }
    }

    private void register(AbstractEndpoint endpoint, Description description) {
        discovery.put(endpoint.discovered, description);

        // The wait is short, and the promise of being matched holds for an interrupted thread too.
        boolean wasInterrupted = Thread.interrupted();
        try {
            while (!host.await(
                    endpoint.discovered.changed(), endpoint.discovered::isRegistered, REGISTRATION_TIMEOUT_NS)) {
                if (!Thread.interrupted()) {
                    throw new GyreException("Discovery has not run for a minute, so an endpoint of topic \"%s\" is not"
                                    .formatted(endpoint.topic.name())
                            + " announced or matched: see whether the host's CPUs or the JVM's heap are used up");
                }
                wasInterrupted = true;
            }
            LocalMatches.settle(this, localWritersFor(endpoint));
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The writers of the matches that an endpoint has within this participant. */
    private List<LocalWriter<?, ?>> localWritersFor(AbstractEndpoint endpoint) {
        Set<Guid> matched = endpoint.paths().keySet();
        if (endpoint instanceof LocalWriter<?, ?> writer) {
            return matched.stream().anyMatch(reader -> reader.participant().equals(guid()))
                    ? List.of(writer)
                    : List.of();
        }
        return matched.isEmpty() ? List.of() : writersAmong(endpoints(other -> matched.contains(other.guid())));
    }

    private static List<LocalWriter<?, ?>> writersAmong(List<AbstractEndpoint> some) {
        return some.stream()
                .filter(LocalWriter.class::isInstance)
                .<LocalWriter<?, ?>>map(writer -> (LocalWriter<?, ?>) writer)
                .toList();
    }

    private int nextEntityKey() {
        if (lastEntityKey == EntityId.MAX_KEY) {
            throw new IllegalStateException("This participant has used up its entity ids: open another");
        }
        return ++lastEntityKey;
    }

    private void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException("The participant is closed");
        }
        failure.check();
    }
}
